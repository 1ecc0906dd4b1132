package headless

import (
	"math"
	"testing"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/testkit"
	"saucerhunt/results"
)

func TestIntervalsCoverTheLongRunValue(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 1,200,000 games")
	}
	// This is Compare without its variants, and with one calibration for all seeds.
	config := configOf(gametest.Paper())
	g := new(hunt.Game)
	for _, config.Network.Policy = range []game.PolicyName{game.FIFO, game.Priority} {
		testkit.Succeed(g.Add(hunt.Condition{Config: config}))
	}
	testkit.Succeed(g.Learn(t.Context(), 0, new(runner.Meter)))
	estimates := func(seed uint64, games int) map[string]results.Estimate {
		r := runner.New(g, runner.Among(0, 2))
		testkit.Succeed(r.Play(t.Context(), runner.Plan{First: 1, Last: games, Seed: seed}))
		fifo, priority := runOf(config, r.Tallies()[0]), runOf(config, r.Tallies()[1])
		gain := gainOf(r, 0, config)
		return map[string]results.Estimate{
			"points, fifo":             fifo.Points,
			"points, priority":         priority.Points,
			"heavy's points, fifo":     fifo.Weapons[1].Points,
			"accuracy, light fifo":     fifo.Weapons[0].Accuracy,
			"accuracy, heavy fifo":     fifo.Weapons[1].Accuracy,
			"accuracy, light priority": priority.Weapons[0].Accuracy,
			"accuracy, heavy priority": priority.Weapons[1].Accuracy,
			"difference":               gain.Points,
			"percent":                  gain.Percent,
		}
	}

	const seeds = 1000
	longRun, covered := estimates(0, 400_000), map[string]int{}
	for seed := range uint64(seeds) {
		for name, estimate := range estimates(seed+1, 200) {
			if math.Abs(float64(estimate.Mean-longRun[name].Mean)) <= float64(estimate.CI95) {
				covered[name]++
			}
		}
	}
	for name := range longRun {
		t.Logf("%s: %d of %d", name, covered[name], seeds)
		if covered[name] < 930 || covered[name] > 970 {
			t.Errorf("%s: %d of %d intervals cover the long-run value, want 930 to 970", name, covered[name], seeds)
		}
	}
}
