package game_test

import (
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/game/pipeline"
	"saucerhunt/internal/testkit"
	"saucerhunt/weapons"
)

// pressed plays a game of random presses.
func pressed(t *rapid.T, config game.Config) (*game.Rules, *game.Record) {
	rules, err := game.NewRules(config)
	if err != nil {
		t.Fatal(err)
	}
	world, every := game.NewWorld(rules, nil, game.ID{Seed: 1}), rapid.IntRange(1, 25).Draw(t, "every")
	for tick := 0; !world.Over(); tick++ {
		if tick%every == 0 {
			world.Fire(weapons.ID(tick / every % len(config.Weapons)))
		}
		world.Step()
	}
	return rules, world.Record()
}

func TestCommandsFromARealNetworkPlayAsTheWorldsOwn(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		rules, want := pressed(t, gametest.DrawConfig(t))
		world, next := game.NewWorld(rules, nil, game.ID{Seed: 1}), 0
		for ; !world.Over(); world.Step() {
			for ; next < len(want.Shots) && want.Shots[next].Outcome != game.Queued && want.Shots[next].Launch == world.Tick(); next++ {
				shot := want.Shots[next]
				if command := (game.Command{Weapon: shot.Weapon, Saucer: int(shot.Saucer), Launch: shot.Launch}); !world.Launch(command) || world.Launch(command) {
					t.Fatalf("%+v did not launch exactly once", command)
				}
			}
		}
		got := world.Record()
		for i, shot := range got.Shots {
			if shot.Outcome != want.Shots[i].Outcome {
				t.Fatalf("shot %d is %+v, want %+v", i, shot, want.Shots[i])
			}
		}
		if got.Points != want.Points || len(got.Saucers) != len(want.Saucers) {
			t.Fatalf("%v points and %d saucers, want %v and %d", got.Points, len(got.Saucers), want.Points, len(want.Saucers))
		}
	})
}

func TestARewoundShotScoresAsWithNoLatency(t *testing.T) {
	testkit.CheckProperty(t, 1000, func(t *rapid.T) {
		config := gametest.DrawConfig(t)
		config.Network, config.Pipeline = game.DefaultConfig().Network, pipeline.DefaultConfig()
		rules, err := game.NewRules(config)
		if err != nil {
			t.Fatal(err)
		}
		seed, fired, late := rapid.Uint64().Draw(t, "seed"), game.Tick(rapid.IntRange(0, 60).Draw(t, "fired")), game.Tick(rapid.IntRange(0, 200).Draw(t, "late"))
		local, remote := game.NewWorld(rules, nil, game.ID{Seed: seed}), game.NewWorld(rules, nil, game.ID{Seed: seed})
		for range fired {
			local.Step()
		}
		if !local.Fire(0) {
			return
		}
		for range fired + late {
			remote.Step()
		}
		remote.Launch(game.Command{Saucer: int(local.Record().Shots[0].Saucer), Launch: fired})
		for !local.Over() || !remote.Over() {
			local.Step()
			remote.Step()
		}
		if got, want := remote.Record().Shots[0], local.Record().Shots[0]; got.Outcome != want.Outcome || got.Points != want.Points {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}
