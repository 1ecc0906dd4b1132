package game_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
)

func TestLookaheadChoosesTheSameWhateverTheFuture(t *testing.T) {
	tried, choices, diverged := 0, 0, 0
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		tried++
		config := hunt.DefaultConfig()
		config.Config = gametest.Salvo()
		config.Game.DurationS, config.Saucer.DiesOnHit, config.Network.Policy = 10, rapid.Bool().Draw(t, "dies"), game.Lookahead
		config.Network.GapMS = rapid.SampledFrom([]float64{0, 20, 99}).Draw(t, "gap")
		if rapid.Bool().Draw(t, "rough") {
			config.Network.JitterMS, config.Network.Loss = 15, 0.3
		}
		rules, policy := testkit.Must(game.NewRules(config.Config)), testkit.Must(hunt.Knowledge{}.Policy(config))
		id := game.ID{Seed: rapid.Uint64().Draw(t, "seed")}
		world, twin := game.NewWorld(rules, policy, id), game.NewWorld(rules, policy, id)
		player := testkit.Must(ai.New(config.Player, rules))()
		player.Start(id)
		step := func(before func()) {
			for _, weapon := range player.Act(world.View()) {
				world.Fire(weapon)
				twin.Fire(weapon)
			}
			before()
			world.Step()
			twin.Step()
		}

		// The future changes on a tick on which a volley is about to be put in order.
		volley, changed := rapid.IntRange(0, 2).Draw(t, "volley"), false
		made := 0
		for !changed && !world.Over() {
			step(func() {
				if len(world.Record().Shots) > volley*len(config.Weapons) {
					twin.ChangeFuture(rapid.Uint64().Draw(t, "future"))
					changed, made = true, len(world.Exits())
				}
			})
		}
		if !slices.Equal(world.Exits(), twin.Exits()) {
			t.Fatalf("chose %v, and with another future %v", world.Exits(), twin.Exits())
		}
		choices += len(world.Exits()) - made
		for range 12 {
			step(func() {})
		}
		if !slices.Equal(world.Exits(), twin.Exits()) {
			diverged++
		}
	})
	if choices < tried*2/3 || diverged < tried/6 {
		t.Errorf("%d choices were compared, and the new future changed later ones in %d games", choices, diverged)
	}
}
