package game_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// fireAtAges fires weapon 0 at saucer i when it is ages[i] ticks old.
func fireAtAges(t *testing.T, config game.Config, ages ...game.Tick) *game.World {
	world := game.NewWorld(mustRules(t, config), nil, game.ID{})
	for ; !world.Over(); world.Step() {
		saucers := world.Record().Saucers
		if i := len(saucers) - 1; i < len(ages) && world.Tick()-saucers[i].Appeared == ages[i] {
			world.Fire(0)
		}
	}
	return world
}

func TestStreaksAndTheCentreBonus(t *testing.T) {
	config := steady("10:4:0")
	config.Arcade.MaxMultiplier, config.Arcade.HitsPerMultiplier, config.Arcade.CentreBonus = 3, 2, 0.5
	const centre, edgeOfCentre, offCentre, miss = 35, 36, 37, 10
	record := fireAtAges(t, config, offCentre, edgeOfCentre, offCentre, centre, offCentre, offCentre, offCentre, miss, offCentre).Record()
	var points []float64
	for _, shot := range record.Shots {
		points = append(points, shot.Points.Float())
	}
	if want := []float64{10, 15, 20, 30, 30, 30, 30, 0, 10}; !slices.Equal(points, want) || record.BestStreak != 7 {
		t.Errorf("points %v and best streak %d, want %v and 7", points, record.BestStreak, want)
	}
}

func TestABeatenShotEndsTheStreak(t *testing.T) {
	if record := fireAllAt(t, steady("1:4:0", "1:4:0"), nil, 35); record.BestStreak != 1 || record.Streak != 0 {
		t.Errorf("%+v, want a streak of 1 that has ended", record)
	}
}

func TestWavesGetFasterUntilTheLast(t *testing.T) {
	config := steady("1:4:0")
	config.Arcade.Waves, config.Arcade.SaucersPerWave, config.Arcade.WaveSpeedup = 3, 2, 0.5
	world := game.NewWorld(mustRules(t, config), nil, game.ID{})
	for i, want := range []float64{1, 1, 1.5, 1.5, 2, 2, 2, 2} {
		if saucer, _ := world.View().Saucer(); weapons.Distance(saucer.Speed).Cells() != want {
			t.Errorf("saucer %d: %+v, want speed %v", i, saucer, want)
		}
		world.Skip(game.Alarm{})
	}
}

func TestQuickExit(t *testing.T) {
	config := steady("1:4:2")
	config.Arcade.QuickExit = true
	saucers := fireAtAges(t, config, 10).Record().Saucers
	// The first leaves when its only bullet has missed, and the second on passing cell 45.
	for i, want := range []game.Tick{14, 45} {
		if got := saucers[i].Ended - saucers[i].Appeared; got != want || saucers[i].Destroyed {
			t.Errorf("saucer %d: %+v, want it to leave at age %d", i, saucers[i], want)
		}
	}
}

func TestTheTellComesBeforeEveryChangeOfSpeed(t *testing.T) {
	config := gametest.Paper()
	config.Arcade.TellTicks = 3
	world := game.NewWorld(mustRules(t, config), nil, game.ID{Seed: 3})
	var seen []game.Sighting
	for saucer, present := world.View().Saucer(); present; saucer, present = world.View().Saucer() {
		seen = append(seen, saucer)
		world.Step()
	}
	tells := 0
	for i := 0; i+3 < len(seen); i++ {
		want := game.NoTell
		if change := seen[i+3].Speed - seen[i].Speed; change != 0 {
			want, tells = game.Tell(min(1, max(-1, change))), tells+1
		}
		if seen[i].Tell != want {
			t.Fatalf("tick %d: tell %d, want %d", i, seen[i].Tell, want)
		}
	}
	if tells == 0 {
		t.Error("the saucer never changed speed")
	}
}

func TestThePipelineDelaysCommandsBeforeTheQueue(t *testing.T) {
	config := steady("1:4:0")
	config.Pipeline.FPS, config.Game.TickMS = 30, 10
	if shot := fireAllAt(t, config, nil, 7).Shots[0]; shot.Launch != 12 || shot.Wait != 0 {
		t.Errorf("%+v, want a launch 50 ms later and no wait", shot)
	}
}

func TestMissedBy(t *testing.T) {
	world := fireAtAges(t, steady("1:4:0"), 30, 35, 41)
	for i, want := range []time.Duration{-66 * time.Millisecond, 0, 99 * time.Millisecond} {
		if got := world.MissedBy(&world.Record().Shots[i]); got != want {
			t.Errorf("shot %d missed by %v, want %v", i, got, want)
		}
	}
}

func TestMissedByIsZeroForHitsAlone(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		config := gametest.DrawConfig(t)
		world := game.NewWorld(mustRules(t, config), nil, game.ID{Seed: rapid.Uint64().Draw(t, "seed")})
		for every := game.Tick(rapid.IntRange(1, 30).Draw(t, "every")); !world.Over(); world.Step() {
			if tick := world.Tick(); tick%every == 0 {
				world.Fire(weapons.ID(int(tick/every) % len(config.Weapons)))
			}
		}
		for _, shot := range world.Record().Shots {
			if (shot.Outcome == game.Hit || shot.Outcome == game.Miss) && (world.MissedBy(&shot) == 0) != (shot.Outcome == game.Hit) {
				t.Fatalf("%+v missed by %v", shot, world.MissedBy(&shot))
			}
		}
	})
}

func TestWaitingIsInSendingOrder(t *testing.T) {
	config := steady("1:4:0", "1:4:0", "1:4:0", "1:4:0")
	config.Network.GapMS = 1000
	world := game.NewWorld(mustRules(t, config), uplink.Priority([]uplink.Line{{PerSecond: -1}, {PerSecond: -2}, {PerSecond: -3}}), game.ID{})
	for id := range weapons.ID(3) {
		world.Fire(id)
	}
	world.Step()
	world.Fire(3)
	if got, want := world.Waiting(), []int{1, 0, 3}; !slices.Equal(got, want) {
		t.Errorf("waiting %v, want %v", got, want)
	}
}
