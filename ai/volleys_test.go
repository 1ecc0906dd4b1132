package ai_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
)

func volleyScoreOf(record game.Record, weapons int) game.VolleyScore {
	score := game.VolleyScore{Weapons: make([]game.WeaponScore, weapons), Sends: record.Sends, Contended: record.Contended}
	for _, shot := range record.Shots {
		weapon := &score.Weapons[shot.Weapon]
		weapon.Count[shot.Outcome]++
		weapon.Points += shot.Points
		if shot.Outcome != game.Lost {
			weapon.Waited += shot.Wait
		}
	}
	return score
}

func TestVolleysEqualStepping(t *testing.T) {
	var seen [game.Lost + 1]int64
	testkit.CheckProperty(t, 1500, func(t *rapid.T) {
		config, settings := gametest.DrawConfig(t), ai.DefaultConfig()
		var volleys game.Volleys
		// Each round changes some of what the last one's targets depend on, or none of it.
		for range 5 {
			other := gametest.DrawConfig(t)
			config.Network, config.Pipeline, config.Saucer.DiesOnHit = other.Network, other.Pipeline, other.Saucer.DiesOnHit
			switch rapid.IntRange(0, 7).Draw(t, "change") {
			case 0:
				config = other
			case 1:
				config.Weapons[0].AoE = other.Weapons[0].AoE
			case 2:
				config.Saucer.Variation = other.Saucer.Variation
			case 3:
				settings.LeadLatency = !settings.LeadLatency
			case 4:
				settings.SameTickOrder = rapid.SampledFrom([]ai.Order{ai.Random, ai.Listed, ai.Reversed}).Draw(t, "order")
			}
			if rapid.IntRange(0, 9).Draw(t, "unfit") < 9 {
				for i := range config.Weapons {
					config.Weapons[i].Speed = config.Weapons[0].Speed
				}
				config.Arcade.MaxMultiplier, config.Arcade.CentreBonus, config.Arcade.QuickExit = 1, 0, false
			} else {
				gametest.DrawLink(t, &config)
			}
			policy, id := gametest.DrawPolicy(t, len(config.Weapons)), game.ID{Seed: 3, Number: rapid.SampledFrom([]int{1, 1, 1, 2}).Draw(t, "game")}
			volley, fits := settings.Volley(testkit.Must(game.NewRules(config)), policy)
			config.Flows = nil
			if !fits {
				continue
			}
			world, player := setUp(t, config, settings, policy)
			got, want := volleys.Play(volley, id), volleyScoreOf(play(t, world, stepped{player}, id), len(config.Weapons))
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("the shortcut gives %+v, and stepping %+v", got, want)
			}
			for outcome, count := range want.Weapons[0].Count {
				seen[outcome] += count
			}
		}
	})
	for outcome, count := range seen {
		if count == 0 {
			t.Errorf("no drawn game had a shot of outcome %d", outcome)
		}
	}
}

func TestVolleysDoNotOverflowAtTheLimitsOfAConfig(t *testing.T) {
	for _, tickMS := range []float64{1, 1000} {
		for _, cruise := range []float64{0.001, 100} {
			for _, delayMS := range []float64{0, 1e9} {
				config := game.DefaultConfig()
				config.Game = game.ClockConfig{DurationS: 3600, TickMS: tickMS}
				config.Field = game.FieldConfig{WidthCells: 10_000, ShipXCells: 5000, HeightRows: 1000}
				config.Saucer.MinCruise, config.Saucer.MaxCruise, config.Saucer.MaxLegTicks, config.Saucer.Variation = cruise, cruise, 100_000, 1
				config.Network.LatencyMS, config.Network.GapMS = delayMS, delayMS
				config.Weapons = gametest.Weapons("1:1000:0", "100000:1000:10000")
				volley, _ := ai.DefaultConfig().Volley(testkit.Must(game.NewRules(config)), nil)
				world, player := setUp(t, config, ai.DefaultConfig(), nil)
				got, want := new(game.Volleys).Play(volley, game.ID{}), volleyScoreOf(play(t, world, player, game.ID{}), 2)
				if !reflect.DeepEqual(got, want) {
					t.Errorf("%v, %v, %v: the shortcut gives %+v, and the world %+v", tickMS, cruise, delayMS, got, want)
				}
			}
		}
	}
}
