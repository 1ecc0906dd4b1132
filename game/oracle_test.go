package game_test

import (
	"math/rand/v2"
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

// literalGame follows the six steps of a 33 ms tick word for word, moving the
// saucer and counting bullets down. It shares only the saucers' speeds and the
// queue with World. presses gives the weapons pressed on each tick.
//
//nolint:gocognit // kept in one piece, to be read beside the rules
func literalGame(c game.Config, rules *game.Rules, policy uplink.Policy, id game.ID, presses [][]weapons.ID) []game.Shot {
	const tick = weapons.BaseTick
	micros := func(ms float64) time.Duration { return time.Duration(ms*1000+0.5) * time.Microsecond }
	width, shipX := weapons.Cells(c.Field.WidthCells), weapons.Cells(c.Field.ShipXCells)
	queue := uplink.New[int](uplink.Options{Gap: micros(c.Network.GapMS), Policy: policy})
	type bullet struct {
		shot      int
		ticksLeft game.Tick
	}
	var (
		shots             []game.Shot
		joined            int
		onWire            []int
		flying            []bullet
		destroyed         = map[int32]bool{}
		saucer, due       = int32(-1), game.Tick(0)
		present, fromLeft bool
		x                 weapons.Distance
		speeds            []weapons.Speed
		spent             map[weapons.ID]bool
	)
	for now := range game.Tick(len(presses)) {
		if !present && now == due {
			saucer, present, spent, x = saucer+1, true, map[weapons.ID]bool{}, 0
			if fromLeft, speeds = game.SpeedsOf(rules, id, int(saucer)); !fromLeft {
				x = width
			}
		}
		for _, weapon := range presses[now] {
			if present && !spent[weapon] {
				spent[weapon] = true
				shots = append(shots, game.Shot{Weapon: weapon, Saucer: saucer, Fired: now})
			}
		}
		for {
			at, waiting := queue.Due()
			if joined < len(shots) {
				joins := time.Duration(shots[joined].Fired)*tick + c.Pipeline.Delay()
				if joins < time.Duration(now+1)*tick && (!waiting || joins <= at) {
					queue.Enqueue(joins, uplink.Command[int]{Flow: uplink.Flow(shots[joined].Weapon), Payload: joined})
					joined++
					continue
				}
			}
			if !waiting || at >= time.Duration(now+1)*tick {
				break
			}
			sent, _ := queue.Send(at)
			shot, arrival := &shots[sent.Payload], at+micros(c.Network.LatencyMS)
			if shot.Wait = sent.Wait; sent.Dropped {
				shot.Outcome = game.Lost
				continue
			}
			shot.Outcome, shot.Wait, shot.Launch = game.Sent, sent.Wait, game.Tick((2*arrival+tick)/(2*tick))
			shot.Rounding = time.Duration(shot.Launch)*tick - arrival
			onWire = append(onWire, sent.Payload)
		}
		for ; len(onWire) > 0 && shots[onWire[0]].Launch == now; onWire = onWire[1:] {
			flying = append(flying, bullet{onWire[0], rules.FlightTicks(shots[onWire[0]].Weapon)})
		}
		wasPresent := present
		if present {
			step := weapons.Distance(speeds[0])
			if speeds = speeds[1:]; !fromLeft {
				step = -step
			}
			x += step
			present = x >= 0 && x <= width
		}
		for i := range flying {
			if flying[i].ticksLeft--; flying[i].ticksLeft > 0 {
				continue
			}
			shot := &shots[flying[i].shot]
			weapon := rules.Weapons()[shot.Weapon]
			switch {
			case destroyed[shot.Saucer]:
				shot.Outcome = game.Beaten
			case present && shot.Saucer == saucer && max(x-shipX, shipX-x) <= weapons.Cells(c.Saucer.RadiusCells)+weapon.AoE:
				shot.Outcome, shot.Points = game.Hit, weapon.Damage
				present, destroyed[saucer] = !c.Saucer.DiesOnHit, c.Saucer.DiesOnHit
			default:
				shot.Outcome = game.Miss
			}
		}
		flying = slices.DeleteFunc(flying, func(b bullet) bool { return b.ticksLeft == 0 })
		if wasPresent && !present {
			due = now + game.Tick(c.Saucer.RespawnTicks)
		}
	}
	return shots
}

func TestWorldFollowsTheRulesWordForWord(t *testing.T) {
	outcomes := map[game.Outcome]int{}
	testkit.CheckProperty(t, 1000, func(t *rapid.T) {
		config := gametest.DrawConfig(t)
		config.Game.TickMS, config.Arcade = 33, game.DefaultConfig().Arcade
		rules, policy := mustRules(t, config), gametest.DrawPolicy(t, len(config.Weapons))
		id := game.ID{Seed: rapid.Uint64().Draw(t, "seed"), Number: 1}

		// A button masher, who also presses spent weapons and at an empty sky.
		masher := rand.New(rand.NewPCG(id.Seed, 0))
		world := game.NewWorld(rules, policy, id)
		var presses [][]weapons.ID
		for !world.Over() {
			var pressed []weapons.ID
			for masher.IntN(5) == 0 {
				pressed = append(pressed, weapons.ID(masher.IntN(len(config.Weapons))))
				world.Fire(pressed[len(pressed)-1])
			}
			presses = append(presses, pressed)
			world.Step()
		}

		got, want := world.Record().Shots, literalGame(config, rules, policy, id, presses)
		if len(got) != len(want) {
			t.Fatalf("%d shots, want %d", len(got), len(want))
		}
		for i, shot := range got {
			if shot.Hopeless && shot.Outcome == game.Hit {
				t.Fatalf("shot %d was hopeless and hit", i)
			}
			if shot.Hopeless = false; shot != want[i] {
				t.Fatalf("shot %d is %+v, want %+v", i, shot, want[i])
			}
			outcomes[shot.Outcome]++
		}
	})
	for _, outcome := range []game.Outcome{game.Queued, game.Sent, game.Hit, game.Miss, game.Beaten, game.Lost} {
		if outcomes[outcome] == 0 {
			t.Errorf("no drawn game had outcome %d", outcome)
		}
	}
}
