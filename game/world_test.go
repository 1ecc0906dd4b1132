package game_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

func mustRules(t rapid.TB, config game.Config) *game.Rules {
	t.Helper()
	rules, err := game.NewRules(config)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// steady has every saucer fly one cell a tick, so that it is over the ship at the start of tick 40.
func steady(specs ...string) game.Config {
	config := game.DefaultConfig()
	config.Saucer.MinCruise, config.Saucer.MaxCruise, config.Saucer.Variation = 1, 1, 0
	config.Weapons = gametest.Weapons(specs...)
	return config
}

// fireAllAt fires every weapon in order on one tick, and plays to the end.
func fireAllAt(t *testing.T, config game.Config, policy uplink.Policy, tick game.Tick) *game.Record {
	world := game.NewWorld(mustRules(t, config), policy, game.ID{})
	for ; !world.Over(); world.Step() {
		for i := range config.Weapons {
			if world.Tick() == tick {
				world.Fire(weapons.ID(i))
			}
		}
	}
	return world.Record()
}

func TestAGameHas2727Ticks(t *testing.T) {
	world, steps := game.NewWorld(mustRules(t, gametest.Paper()), nil, game.ID{}), 0
	for ; !world.Over(); world.Step() {
		steps++
	}
	if steps != 2727 || world.Fire(0) {
		t.Errorf("%d ticks, want 2727 and no firing after them", steps)
	}
}

func TestTheWindowForAHit(t *testing.T) {
	// A bullet fired on tick n explodes with the saucer at n + 5, and reaches from 37 to 43.
	for _, c := range []struct {
		tick     game.Tick
		outcome  game.Outcome
		hopeless bool
	}{{31, game.Miss, false}, {32, game.Hit, false}, {38, game.Hit, false}, {39, game.Miss, true}, {80, game.Miss, true}} {
		if shot := fireAllAt(t, steady("1:4:0"), nil, c.tick).Shots[0]; shot.Outcome != c.outcome || shot.Hopeless != c.hopeless {
			t.Errorf("fired on tick %d: %+v, want outcome %d and hopeless %v", c.tick, shot, c.outcome, c.hopeless)
		}
	}
}

func TestSendsKeepExactTimeAndLaunchesRound(t *testing.T) {
	config := steady("1:4:0", "1:4:0", "1:4:0", "1:4:0")
	config.Network.LatencyMS, config.Network.GapMS = 6.5, 10
	record := fireAllAt(t, config, nil, 0)
	// Arrivals are at 6.5, 16.5, 26.5 and 36.5 ms, and half a tick rounds up.
	for i, launch := range []game.Tick{0, 1, 1, 1} {
		if shot := record.Shots[i]; shot.Launch != launch || shot.Wait != time.Duration(i)*10*time.Millisecond {
			t.Errorf("shot %d: %+v, want launch on tick %d after %d ms", i, shot, launch, 10*i)
		}
	}
	if record.Sends != 4 || record.Contended != 3 || record.MaxDepth != 4 {
		t.Errorf("uplink: %+v, want 4 sends, 3 contended, depth 4", record)
	}
}

type dropAll struct{}

func (dropAll) Choose(uplink.Backlog) uplink.Choice { return uplink.Choice{Drop: true} }

func TestADroppedCommandIsLost(t *testing.T) {
	if record := fireAllAt(t, steady("1:4:0"), dropAll{}, 35); record.Shots[0].Outcome != game.Lost || record.Sends != 0 {
		t.Errorf("%+v, want one lost shot and no sends", record)
	}
}

func TestAllOf64WeaponsCanFire(t *testing.T) {
	config := steady(slices.Repeat([]string{"1:4:0"}, weapons.Limit)...)
	config.Saucer.DiesOnHit = false
	if got := fireAllAt(t, config, nil, 35).Points; got != 64*weapons.Point {
		t.Errorf("%v points, want 64", got.Float())
	}
}

func TestASmallerTickRefinesTheSameFlight(t *testing.T) {
	config := gametest.Paper()
	coarse := game.NewWorld(mustRules(t, config), nil, game.ID{Seed: 3})
	config.Game.TickMS = 11
	fine := game.NewWorld(mustRules(t, config), nil, game.ID{Seed: 3})
	for want, present := coarse.View().Saucer(); present; want, present = coarse.View().Saucer() {
		if got, _ := fine.View().Saucer(); got != want {
			t.Fatalf("tick %d: %+v, want %+v", coarse.Tick(), got, want)
		}
		coarse.Step()
		for range 3 {
			fine.Step()
		}
	}
	coarse.Skip(game.Alarm{})
	fine.Skip(game.Alarm{})
	if late := fine.Tick() - 3*coarse.Tick(); late < 0 || late > 2 {
		t.Errorf("the next saucer came on ticks %d and %d", coarse.Tick(), fine.Tick())
	}
}

func TestAnOffCentreShipIsNearerToOneSide(t *testing.T) {
	config := gametest.Paper()
	config.Field.ShipXCells = 30
	seen := map[bool]float64{}
	for number := range 20 {
		world := game.NewWorld(mustRules(t, config), nil, game.ID{Number: number})
		saucer, _ := world.View().Saucer()
		seen[world.Record().Saucers[0].FromLeft] = saucer.ShortOfShip.Cells()
	}
	if seen[true] != 30 || seen[false] != 50 {
		t.Errorf("saucers start %v cells from the ship, want 30 from the left and 50 from the right", seen)
	}
}

func TestSaucersDoNotDependOnWhatWasFired(t *testing.T) {
	firstSightings := func(fire bool) []game.Sighting {
		config := gametest.Paper()
		config.Weapons = gametest.Weapons("1:20:100")
		world := game.NewWorld(mustRules(t, config), nil, game.ID{Seed: 5, Number: 9})
		var seen []game.Sighting
		for range 10 {
			sighting, _ := world.View().Saucer()
			seen = append(seen, sighting)
			if fire {
				world.Fire(0)
			}
			world.Skip(game.Alarm{})
		}
		return seen
	}
	if shot, spared := firstSightings(true), firstSightings(false); !slices.Equal(shot, spared) || shot[0] == shot[1] {
		t.Errorf("shot down: %v\nspared: %v", shot, spared)
	}
}
