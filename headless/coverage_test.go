package headless

import (
	"math"
	"testing"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/results"
)

func TestIntervalsCoverTheLongRunValue(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 1,200,000 games")
	}
	// This is Compare without its variants, and with one calibration for all seeds.
	config := configOf(gametest.Paper())
	paired := trial{pairs: []pair{{0, 1}}, workers: Options{}.workers(), meter: &meter{}}
	calibrator := newCalibrator(paired.workers, paired.meter)
	for _, config.Network.Policy = range []game.PolicyName{game.FIFO, game.Priority} {
		condition, err := newCondition(config)
		if err != nil {
			t.Fatal(err)
		}
		if _, err = calibrator.prepare(t.Context(), config, &condition); err != nil {
			t.Fatal(err)
		}
		paired.conditions = append(paired.conditions, condition)
	}
	estimates := func(seed uint64, games int) map[string]results.Estimate {
		paired.seed, paired.games = seed, games
		totals, err := paired.play(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		fifo, priority := runOf(config, &totals.conditions[0]), runOf(config, &totals.conditions[1])
		gain := totals.gain(0, paired.pairs[0], config)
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
