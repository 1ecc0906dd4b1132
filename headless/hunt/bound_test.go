package hunt

import (
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// An exhaustive policy makes every possible sequence of choices, one game after another.
type exhaustive struct {
	// made has the choices of the present game, and of has how many there were to pick from.
	made, of []int
	next     int
}

func (e *exhaustive) Start(game.ID) { e.next = 0 }

func (e *exhaustive) Choose(backlog uplink.Backlog) uplink.Choice {
	if e.next == len(e.made) {
		e.made, e.of = append(e.made, 0), append(e.of, 2*len(backlog.Waiting))
	}
	choice := e.made[e.next]
	e.next++
	return uplink.Choice{Index: choice / 2, Drop: choice%2 == 1}
}

// advance moves on to the next sequence, and reports false after the last.
func (e *exhaustive) advance() bool {
	for last := len(e.made) - 1; last >= 0; last-- {
		e.made, e.of = e.made[:last+1], e.of[:last+1]
		if e.made[last]++; e.made[last] < e.of[last] {
			return true
		}
	}
	return false
}

func drawPlayed(t *rapid.T) Config {
	config := configOf(gametest.DrawConfig(t))
	config.Player.Model = rapid.SampledFrom([]ai.Model{ai.Ideal, ai.Ideal, ai.Human, ai.Chooser}).Draw(t, "model")
	return config
}

func boundAndPlay(t *rapid.T, config Config) (weapons.Points, func(uplink.Policy) weapons.Points) {
	c, id := testkit.Must(newCondition(Condition{Config: config})), game.ID{Seed: rapid.Uint64().Draw(t, "seed"), Number: 1}
	world, player := game.NewBatchWorld(), c.newPlayer()
	return testkit.Must(newBounder(&c).score(t.Context(), id)), func(policy uplink.Policy) weapons.Points {
		world.Switch(c.rules, policy)
		testkit.Succeed(ai.Play(t.Context(), world, player, id))
		return world.Record().Points
	}
}

func TestTheBoundEqualsBruteForceOnSmallGames(t *testing.T) {
	const mostGames = 5000
	tried, compared, beatsFIFO := 0, 0, 0
	testkit.CheckProperty(t, 400, func(t *rapid.T) {
		tried++
		config := configOf(gametest.Salvo())
		pick := func(label string, values ...float64) float64 { return rapid.SampledFrom(values).Draw(t, label) }
		config.Game.DurationS, config.Game.TickMS = pick("duration", 0.6, 0.9, 1.2), pick("tick", 33, 33, 20)
		config.Field.WidthCells, config.Field.ShipXCells, config.Field.HeightRows = 20, pick("ship", 10, 16), 6
		config.Saucer.MinCruise, config.Saucer.RadiusCells, config.Saucer.MinLegTicks, config.Saucer.MaxLegTicks = 1, pick("radius", 0, 1), 1, 3
		config.Saucer.RespawnTicks, config.Saucer.DiesOnHit = int(pick("respawn", 1, 3)), rapid.Bool().Draw(t, "dies")
		config.Network.LatencyMS, config.Network.GapMS = pick("latency", 0, 20), pick("gap", 0, 20, 50, 150, 300)
		config.Network.JitterMS, config.Network.Loss, config.Pipeline.FPS = pick("jitter", 0, 0, 20), pick("loss", 0, 0, 0.3), pick("fps", 60, 60, 25)
		// A player who leads by too much fires early, so that a dead command is worth sending to make a live one wait.
		config.Player.ExtraLeadTicks, config.Arcade.CentreBonus = pick("lead", 0.5, 4, 8), pick("bonus", 0, 0.5)
		config.Weapons = config.Weapons[:rapid.IntRange(1, 3).Draw(t, "weapons")]
		for i := range config.Weapons {
			config.Weapons[i].Speed, config.Weapons[i].AoE = pick("speed", 2, 6, 6), pick("aoe", 0, 1, 4)
		}
		bound, play := boundAndPlay(t, config)
		var best weapons.Points
		policy := new(exhaustive)
		for games, more := 0, true; more; more = policy.advance() {
			if games++; games > mostGames {
				return
			}
			best = max(best, play(policy))
		}
		if config.Inexact() != "" || bound != best {
			t.Fatalf("the bound is %v, and the best of all choices %v", bound, best)
		}
		compared++
		if best > play(nil) {
			beatsFIFO++
		}
	})
	if compared < tried/2 || beatsFIFO < tried/10 {
		t.Errorf("only %d games were small enough, and FIFO could be beaten in %d", compared, beatsFIFO)
	}
}

func TestNoPolicyBeatsTheBoundInAnyGame(t *testing.T) {
	tried, exact := 0, 0
	testkit.CheckProperty(t, 400, func(t *rapid.T) {
		tried++
		config := drawPlayed(t)
		config.Game.DurationS = min(config.Game.DurationS, 10)
		if rapid.Bool().Draw(t, "any link") {
			gametest.DrawLink(t, &config.Config)
		}
		if config.Inexact() == "" {
			exact++
		}
		bound, play := boundAndPlay(t, config)
		for _, policy := range []uplink.Policy{
			nil, gametest.DrawPolicy(t, len(config.Weapons)+len(config.Flows)), testkit.Must(buildLookahead(config, Knowledge{})),
		} {
			if points := play(policy); points > bound {
				t.Fatalf("%T scores %v, and the bound is %v", policy, points, bound)
			}
		}
	})
	if exact < tried/8 || exact > tried*7/8 {
		t.Errorf("%d of the bounds were exact", exact)
	}
}

func BenchmarkBound(b *testing.B) {
	c := testkit.Must(newCondition(Condition{Config: configOf(gametest.Salvo())}))
	bounder, number := newBounder(&c), 0
	for b.Loop() {
		number++
		testkit.Must(bounder.score(b.Context(), game.ID{Number: number}))
	}
}
