package ai_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
)

// pressTimes returns the saucers' ages in milliseconds at the presses. They fly steadily, and reach the ship at 2,640 ms.
func pressTimes(t *testing.T, latencyMS float64, change func(*ai.Config)) (mean, deviation float64) {
	t.Helper()
	config, player := game.DefaultConfig(), ai.Config{Model: ai.Human, SameTickOrder: ai.Random}
	config.Game.TickMS, config.Network.LatencyMS, config.Weapons = 1, latencyMS, gametest.Weapons("1:1:0")
	config.Saucer.MinCruise, config.Saucer.MaxCruise, config.Saucer.Variation = 0.5, 0.5, 0
	change(&player)
	world, model := setUp(t, config, player, nil)
	var ages []float64
	for number := range 400 {
		record := play(t, world, model, game.ID{Number: number})
		for _, shot := range record.Shots {
			ages = append(ages, float64(shot.Fired-record.Saucers[shot.Saucer].Appeared))
		}
	}
	return stat.MeanStdDev(ages, nil)
}

func TestEachHumanErrorHasItsSize(t *testing.T) {
	// The bullet takes 660 ms, so the right moment is at 1,980.
	for name, c := range map[string]struct {
		change          func(*ai.Config)
		mean, deviation float64
	}{
		"none":                       {func(*ai.Config) {}, 1980, 0},
		"late sight is allowed for":  {func(c *ai.Config) { c.ReactionMS = 231 }, 1980, 0},
		"but not before first sight": {func(c *ai.Config) { c.ReactionMS = 2500 }, 2500, 0},
		"timing":                     {func(c *ai.Config) { c.TimingErrorMS = 35 }, 1980, 35},
		"timing, with late sight":    {func(c *ai.Config) { c.TimingErrorMS, c.ReactionMS = 35, 231 }, 1980, 35},
		"speed":                      {func(c *ai.Config) { c.SpeedError, c.ReactionMS = 0.07, 231 }, 1980, 0.07 * (660 + 231)},
		"leading by the latency":     {func(c *ai.Config) { c.LeadLatency = true }, 1880, 0},
		"the ideal player leading":   {func(c *ai.Config) { c.Model, c.LeadLatency = ai.Ideal, true }, 1880, 0},
	} {
		if mean, deviation := pressTimes(t, 100, c.change); math.Abs(mean-c.mean) > 2.5 || math.Abs(deviation-c.deviation) > 0.03*c.deviation {
			t.Errorf("%s: presses at %.1f ± %.1f ms, want %v ± %.1f", name, mean, deviation, c.mean, c.deviation)
		}
	}
}
