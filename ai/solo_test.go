package ai_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
)

func scoreOf(record game.Record) game.SoloScore {
	score := game.SoloScore{Points: record.Points}
	for _, shot := range record.Shots {
		if shot.Outcome.Counts() {
			score.Shots++
		}
		if shot.Outcome == game.Hit {
			score.Hits++
		}
	}
	score.OnlyOpen = score.Shots == 0 && record.Sends > 0
	return score
}

// drawUnderOneSky draws a config whose saucers fly as the base's do, unless they make quick exits.
func drawUnderOneSky(t *rapid.T, base game.Config) game.Config {
	config := gametest.DrawConfig(t)
	config.Saucer.MinCruise, config.Saucer.MaxCruise, config.Saucer.Variation = base.Saucer.MinCruise, base.Saucer.MaxCruise, base.Saucer.Variation
	config.Saucer.MinLegTicks, config.Saucer.MaxLegTicks = base.Saucer.MinLegTicks, base.Saucer.MaxLegTicks
	config.Game, config.Field, config.Arcade = base.Game, base.Field, base.Arcade
	return config
}

func TestSolosEqualStepping(t *testing.T) {
	hits, shared := 0, 0
	testkit.CheckProperty(t, 1000, func(t *rapid.T) {
		base := gametest.DrawConfig(t)
		ids := []game.ID{{Seed: rapid.Uint64().Draw(t, "seed"), Number: 1}, {Seed: 1, Number: 2}}
		var solos []game.Solo
		var want [2][]game.SoloScore
		for range 6 {
			config := drawUnderOneSky(t, base)
			config.Weapons = config.Weapons[:1]
			config.Network.GapMS = rapid.SampledFrom([]float64{0, 0, 33, 33 * float64(config.Saucer.RespawnTicks)}).Draw(t, "gap")
			settings := ai.DefaultConfig()
			settings.Model = rapid.SampledFrom([]ai.Model{ai.Ideal, ai.Chooser}).Draw(t, "model")
			settings.LeadLatency = rapid.Bool().Draw(t, "leads")
			settings.ExtraLeadTicks = rapid.SampledFrom([]float64{0.5, 0.5, 0, 2.3}).Draw(t, "lead")
			rules, err := game.NewRules(config)
			if err != nil {
				t.Fatal(err)
			}
			if solo, ok := settings.Solo(rules); ok && (solos == nil || rules.FlightRules() == solos[0].Rules.FlightRules()) {
				solos = append(solos, solo)
				world, player := setUp(t, config, settings, uplink.FIFO())
				for i, id := range ids {
					want[i] = append(want[i], scoreOf(play(t, world, stepped{player}, id)))
				}
			}
		}
		if solos == nil {
			t.Skip("every command could wait")
		}
		together := game.NewSolos(solos)
		for i, id := range ids {
			if got := together.Play(id); !reflect.DeepEqual(got, want[i]) {
				t.Fatalf("game %d: the shortcut gives %+v, and stepping %+v", i, got, want[i])
			}
		}
		hits, shared = hits+int(want[0][0].Hits), shared+len(solos)-1
	})
	if hits == 0 || shared == 0 {
		t.Errorf("the drawn games had %d hits and %d solos beside a first", hits, shared)
	}
}

func TestAWorldThatSwitchesRulesPlaysAsAFreshOne(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		base := gametest.DrawConfig(t)
		if rapid.IntRange(0, 30).Draw(t, "too long to keep") == 7 {
			base.Game.DurationS, base.Game.TickMS, base.Saucer.MinLegTicks, base.Saucer.MaxLegTicks = 3600, 33, 1, 1
		}
		reused, _ := setUp(t, base, ai.DefaultConfig(), nil)
		for range 4 {
			config := rapid.SampledFrom([]game.Config{drawUnderOneSky(t, base), drawUnderOneSky(t, base), gametest.DrawConfig(t)}).Draw(t, "config")
			if config.Game.DurationS < 100 {
				gametest.DrawLink(t, &config)
			}
			policy, id := gametest.DrawPolicy(t, len(config.Weapons)), game.ID{Number: rapid.SampledFrom([]int{1, 1, 2}).Draw(t, "game")}
			fresh, player := setUp(t, config, ai.DefaultConfig(), policy)
			rules, _ := game.NewRules(config)
			reused.Switch(rules, policy)
			if got, want := play(t, reused, player, id), play(t, fresh, player, id); !reflect.DeepEqual(got, want) {
				t.Fatalf("%d points after a switch, and %d afresh", got.Points, want.Points)
			}
		}
	})
}
