package headless

import (
	"testing"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
	"saucerhunt/results"
	"saucerhunt/results/vary"
	"saucerhunt/uplink"
)

func TestLookaheadBeatsPriorityAndStaysBelowTheBound(t *testing.T) {
	for dies, least := range map[bool]results.Number{true: 15, false: 13} {
		config := configOf(gametest.Salvo())
		config.Saucer.DiesOnHit = dies
		entrants := []Entrant{{Policy: game.Priority}, {Policy: game.Lookahead}}
		c := testkit.Must(CompareEntrants(t.Context(), config, entrants, Options{Games: 200, Seed: 5, Bound: true}))
		if gain := c.Differences[0].Percent.Mean; gain < least {
			t.Errorf("with dies_on_hit %v it gains %v%%", dies, gain)
		}
		run := c.Runs[1]
		if off := run.ShareOfBound.Mean - run.Points.Mean/c.Bound.Points.Mean; !c.Bound.Exact || off*off > 1e-18 || run.ShareOfBound.Mean >= 1 {
			t.Errorf("its %v points are %v of the bound, %+v", run.Points, run.ShareOfBound, c.Bound)
		}
	}
}

func TestLookaheadDoesNotDelayAShotOutOfItsCentreBonus(t *testing.T) {
	config := configOf(gametest.Salvo())
	config.Weapons, config.Saucer.DiesOnHit = gametest.Weapons("16:4:20", "1:4:0"), false
	config.Arcade.CentreBonus, config.Network.LatencyMS = 0.5, 0
	c := testkit.Must(CompareEntrants(t.Context(), config, []Entrant{{Policy: game.FIFO}, {Policy: game.Lookahead}}, Options{Games: 50, Seed: 5}))
	if gain := c.Differences[0].Percent; gain.Mean <= 0 {
		t.Errorf("it gains %v%%", gain)
	}
}

func TestAnEntrantScoresTheSameInASweep(t *testing.T) {
	entrants := []Entrant{{Policy: game.FIFO}, {Name: "mine", NewPolicy: func(*game.Rules) uplink.Policy { return new(rotating) }}}
	short, long := configOf(gametest.Salvo()), configOf(gametest.Salvo())
	short.Network.GapMS, long.Network.GapMS = 33, 99
	sweep := testkit.Must(NewSweepOfEntrants(vary.Only("network.gap_ms", []string{"33", "99"}), []hunt.Config{short, long}, entrants))
	options := Options{Games: 50, Seed: 3}
	testkit.Succeed(sweep.Play(t.Context(), 1, options, nil))
	got, want := sweep.Result(options.Seed).Conditions[3], testkit.Must(CompareEntrants(t.Context(), long, entrants, options))
	if got.Points != want.Runs[1].Points || got.Gain.Points != want.Differences[0].Points || got.Gain.Points.Mean == 0 {
		t.Errorf("the sweep has %v, a gain of %v, and the comparison %v", got.Points, got.Gain.Points, want.Runs[1].Points)
	}
}

// BenchmarkPolicy is 'run salvo', with games enough that what the policy learns first hardly counts.
func BenchmarkPolicy(b *testing.B) {
	for policy, games := range map[game.PolicyName]int{game.Priority: 50_000, game.Lookahead: 2_000} {
		config := configOf(gametest.Salvo())
		config.Network.Policy = policy
		b.Run(string(policy), func(b *testing.B) {
			for b.Loop() {
				testkit.Must(Run(b.Context(), config, Options{Games: games}))
			}
			b.ReportMetric(float64(b.N*games)/b.Elapsed().Seconds(), "games/s")
		})
	}
}
