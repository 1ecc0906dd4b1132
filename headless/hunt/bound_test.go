package hunt

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
	"saucerhunt/uplink/trace"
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

// boundAndPlay returns the exact or the relaxed bound of a game, and a way to play that game.
func boundAndPlay(t *rapid.T, config Config, exact bool) (weapons.Points, func(uplink.Policy) weapons.Points) {
	c, id := testkit.Must(newCondition(Condition{Config: config})), game.ID{Seed: rapid.Uint64().Draw(t, "seed"), Number: 1}
	if obstacle := config.beyondSearch(c.rules); exact && obstacle != "" {
		t.Fatalf("the search cannot handle %s", obstacle)
	}
	world, player := game.NewBatchWorld(), c.newPlayer()
	return testkit.Must(newBounderOf(&c, exact).score(t.Context(), id)), func(policy uplink.Policy) weapons.Points {
		world.Switch(c.rules, policy)
		testkit.Succeed(ai.Play(t.Context(), world, player, id))
		return world.Record().Points
	}
}

func pick(t *rapid.T, label string, values ...float64) float64 {
	return rapid.SampledFrom(values).Draw(t, label)
}

// drawSmallGame draws one of a few saucers, on a steady link.
func drawSmallGame(t *rapid.T) Config {
	config := configOf(gametest.Salvo())
	config.Game.DurationS, config.Game.TickMS = pick(t, "duration", 0.6, 0.9, 1.2), pick(t, "tick", 33, 33, 20)
	config.Field.WidthCells, config.Field.ShipXCells, config.Field.HeightRows = 20, pick(t, "ship", 10, 16), 6
	config.Saucer.MinCruise, config.Saucer.RadiusCells, config.Saucer.MinLegTicks, config.Saucer.MaxLegTicks = 1, pick(t, "radius", 0, 1), 1, 3
	config.Saucer.RespawnTicks, config.Saucer.DiesOnHit = int(pick(t, "respawn", 1, 3)), rapid.Bool().Draw(t, "dies")
	config.Network.LatencyMS, config.Network.GapMS = pick(t, "latency", 0, 20), pick(t, "gap", 0, 20, 50, 150, 300)
	config.Network.JitterMS, config.Network.Loss, config.Pipeline.FPS = pick(t, "jitter", 0, 0, 20), pick(t, "loss", 0, 0, 0.3), pick(t, "fps", 60, 60, 25)
	// A player who leads by too much fires early, so that a dead command is worth sending to make a live one wait.
	config.Player.ExtraLeadTicks, config.Arcade.CentreBonus = pick(t, "lead", 0.5, 4, 8), pick(t, "bonus", 0, 0.5)
	config.Weapons = config.Weapons[:int(pick(t, "weapons", 3, 2, 1))]
	for i := range config.Weapons {
		config.Weapons[i].Speed, config.Weapons[i].AoE = pick(t, "speed", 2, 6, 6), pick(t, "aoe", 0, 1, 4)
	}
	return config
}

func drawMillis(t *rapid.T, low, high int) (times []time.Duration) {
	for _, ms := range append(rapid.SliceOfN(rapid.IntRange(low, high), 1, 6).Draw(t, "trace"), high) {
		times = append(times, max(trace.Lost, time.Duration(ms)*time.Millisecond))
	}
	return times
}

func follow(config *Config, recorded *trace.Trace) {
	config.Network.Trace, config.Network.Recording = "recorded", testkit.Must(recorded.Recording())
}

// A complication is something that a small game can have.
type complication struct {
	name string
	add  func(*rapid.T, *Config)
}

func complications() []complication {
	return []complication{
		{"none", func(*rapid.T, *Config) {}},
		{"round trips", func(t *rapid.T, c *Config) {
			step := time.Duration(pick(t, "step", 70_000, 200_000, 10_000, 500)) * time.Microsecond
			follow(c, &trace.Trace{Kind: trace.Ping, RTTs: drawMillis(t, -30, 120), Step: step})
		}},
		{"opportunities", func(t *rapid.T, c *Config) {
			times := drawMillis(t, 0, int(pick(t, "length", 150, 500)))
			slices.Sort(times)
			follow(c, &trace.Trace{Kind: trace.Mahimahi, Opportunities: times, OnePacketEach: pick(t, "one each", 0, 0, 1) == 1})
			c.Network.CommandBytes = int(pick(t, "bytes", 12, 724, 1000, 2000))
		}},
		{"bursts", func(t *rapid.T, c *Config) { c.Network.BurstLoss, c.Network.BurstMS = 0.4, pick(t, "burst", 30, 150) }},
		{"queue limit", func(t *rapid.T, c *Config) { c.Network.QueueLimit = int(pick(t, "limit", 2, 3, 1)) }},
		{"longest wait", func(t *rapid.T, c *Config) { c.Network.LongestWaitMS = pick(t, "longest wait", 20, 100, 200, 400) }},
		{"quick exits", func(_ *rapid.T, c *Config) { c.Arcade.QuickExit = true }},
	}
}

// staggerShots has more weapons join the queue one by one, at fewer saucers.
func staggerShots(t *rapid.T, c *Config) {
	c.Game.DurationS, c.Network.GapMS, c.Player.ExtraLeadTicks = 0.6, pick(t, "gap", 70, 100), pick(t, "lead", 3, 5)
	c.Saucer.MaxCruise, c.Saucer.DiesOnHit = 1.2, pick(t, "survives", 1, 1, 0) == 0
	c.Network.QueueLimit, c.Network.LongestWaitMS = int(pick(t, "limit", 2, 0)), pick(t, "longest wait", 0, 60, 120)
	c.Weapons = gametest.Salvo().Weapons[:5]
	for i := range c.Weapons {
		c.Weapons[i].Speed, c.Weapons[i].AoE = pick(t, "speed", 1, 1.2, 1.5, 2, 3, 6), pick(t, "aoe", 0, 1, 4)
	}
}

func addSome(t *rapid.T, c *Config) {
	for _, each := range complications() {
		if pick(t, each.name, 0, 0, 0, 1) == 1 {
			each.add(t, c)
		}
	}
}

// addStreaks makes the game one in which a miss cannot pay.
func addStreaks(t *rapid.T, c *Config) {
	c.Game.DurationS, c.Player.Model, c.Network.GapMS = 2.5, ai.Chooser, pick(t, "gap", 0, 20)
	c.Arcade.MaxMultiplier, c.Arcade.HitsPerMultiplier = 3, int(pick(t, "hits", 1, 2))
	c.Arcade.QuickExit = c.Arcade.QuickExit && len(c.Weapons) > 1
	if metered(c.Network.Config) {
		c.Network.CommandBytes, c.Network.Recording.Samples.OnePacketEach = 12, false
	}
}

// bruteForce returns the best score of all sequences of choices, or false if there are too many.
func bruteForce(play func(uplink.Policy) weapons.Points) (best weapons.Points, done bool) {
	const mostGames = 2000
	policy := new(exhaustive)
	for range mostGames {
		best = max(best, play(policy))
		if !policy.advance() {
			return best, true
		}
	}
	return 0, false
}

func TestTheBoundEqualsBruteForceOnSmallGames(t *testing.T) {
	allCompared, beatsFIFO := 0, 0
	for _, main := range append(complications(), complication{"staggered shots", staggerShots}, complication{"streaks", addStreaks}) {
		t.Run(main.name, func(t *testing.T) {
			tried, compared := 0, 0
			testkit.CheckProperty(t, 150, func(t *rapid.T) {
				tried++
				config := drawSmallGame(t)
				if main.name != "none" {
					addSome(t, &config)
				}
				main.add(t, &config)
				bound, play := boundAndPlay(t, config, true)
				best, done := bruteForce(play)
				if !done {
					return
				}
				if bound != best {
					t.Fatalf("the bound is %v, and the best of all choices %v", bound, best)
				}
				compared++
				if best > play(nil) {
					beatsFIFO++
				}
			})
			if allCompared += compared; compared < tried/3 {
				t.Errorf("of %d games only %d were small enough", tried, compared)
			}
		})
	}
	if beatsFIFO < allCompared/10 {
		t.Errorf("FIFO could be beaten in only %d of %d games", beatsFIFO, allCompared)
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
		bound, play := boundAndPlay(t, config, config.Inexact() == "")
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

// Games that brute force can play are too short for the ceilings to prune much.
func TestPruningKeepsTheBestScore(t *testing.T) {
	testkit.CheckProperty(t, 100, func(t *rapid.T) {
		config := drawSmallGame(t)
		config.Game.DurationS, config.Network.GapMS = 4, pick(t, "gap", 0, 20, 50, 100)
		addSome(t, &config)
		if config.overloaded() {
			config.Game.DurationS = 1.5 // or the backlog has too many states to try them all
		}
		c, id := testkit.Must(newCondition(Condition{Config: config})), game.ID{Seed: rapid.Uint64().Draw(t, "seed")}
		pruned, full, relaxed := newBounderOf(&c, true), newBounderOf(&c, true), newBounderOf(&c, false)
		pruned.usesCeilings = true
		full.usesCeilings, full.steady = false, false
		want := testkit.Must(full.score(t.Context(), id))
		if got := testkit.Must(pruned.score(t.Context(), id)); got != want {
			t.Fatalf("the bound is %v with pruning, and %v without", got, want)
		}
		if upper := testkit.Must(relaxed.score(t.Context(), id)); upper < want {
			t.Fatalf("the upper bound is %v, and the best score %v", upper, want)
		}
	})
}

func TestTheBoundSaysWhatKeepsItFromBeingExact(t *testing.T) {
	bursts := func(c *Config) { c.Network.BurstLoss = 0.1 }
	for _, test := range []struct {
		change func(*Config)
		want   string
	}{
		{bursts, ""},
		{func(c *Config) { c.Network.QueueLimit, c.Network.LongestWaitMS = 3, 100 }, ""},
		{func(c *Config) { c.Network.GapMS = 1000 }, ""},
		{func(c *Config) { c.Arcade.QuickExit = true }, ""},
		{func(c *Config) { c.Arcade.MaxMultiplier, c.Player.Model = 2, ai.Chooser }, ""},
		{func(c *Config) { c.Arcade.MaxMultiplier, c.Player.Model, c.Network.GapMS = 2, ai.Chooser, 500 }, "streaks"},
		{func(c *Config) { c.Arcade.MaxMultiplier = 2 }, "streaks"},
		{func(c *Config) { bursts(c); c.Game.DurationS = 300 }, "a trace or bursts in so long a game"},
		{func(c *Config) { bursts(c); c.Game.DurationS, c.Saucer.DiesOnHit = 300, false }, ""},
		{func(c *Config) { bursts(c); c.Network.GapMS = 303 }, "a trace or bursts on an overloaded link"},
		{func(c *Config) { bursts(c); c.Network.LongestWaitMS = 100 }, "a short longest wait and a trace or bursts"},
		{func(c *Config) { bursts(c); c.Arcade.QuickExit = true }, "quick exits and a trace or bursts"},
		{func(c *Config) { c.Network.GapMS, c.Network.LongestWaitMS = 1000, 100 }, "a longest wait on an overloaded link"},
	} {
		config := configOf(gametest.Salvo())
		test.change(&config)
		if got := config.Inexact(); got != test.want {
			t.Errorf("the obstacle is %q, want %q, for %+v", got, test.want, config)
		}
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
