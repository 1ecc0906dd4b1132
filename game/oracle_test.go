package game_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// An oracle follows the six steps of a tick word for word, on every tick, with none of World's events or shortcuts.
// It covers any tick, the arcade rules and any link. It shares three things with World, which
// have tests of their own: the saucers' speeds, the bullets' flight times, and link.Link.
type oracle struct {
	config game.Config
	rules  *game.Rules
	id     game.ID
	tick   time.Duration
	link   *link.Link

	shots  []game.Shot
	joined int // the shots from this one on are in the frame pipeline
	// endings has the shots that will explode, or count as lost, in order of sending.
	endings []ending
	streak  int

	saucer        int32
	present       bool
	due, appeared game.Tick
	toShip        weapons.Distance
	speeds        []weapons.Speed // for each 33 ms
	spent         map[weapons.ID]bool
	over          int // of the shots at this saucer
	destroyed     map[int32]bool
}

type ending struct {
	shot int
	tick game.Tick
	// at is when it arrived or was lost, which orders those of one tick.
	at time.Duration
}

func newOracle(c game.Config, rules *game.Rules, policy uplink.Policy, id game.ID) *oracle {
	o := &oracle{config: c, rules: rules, id: id, tick: numeric.FromMillis(c.Game.TickMS), saucer: -1, destroyed: map[int32]bool{}}
	stream, spec := chance.OfGame(id.Seed, id.Number), link.NewSpec(c.Network.Effective(), len(c.Weapons), c.Flows)
	o.link = link.New(func(shot, repeat int) uint64 {
		return uint64(stream.OfShot(int(o.shots[shot].Saucer), int(o.shots[shot].Weapon), repeat))
	})
	o.link.Configure(&spec, policy)
	o.link.Restart(uint64(stream))
	o.link.StartFlows(0, uint64(stream))
	return o
}

func (o *oracle) play(now game.Tick, presses []weapons.ID) {
	if !o.present && now == o.due {
		o.appear(now)
	}
	for _, weapon := range presses {
		if o.present && !o.spent[weapon] {
			o.spent[weapon] = true
			o.shots = append(o.shots, game.Shot{Weapon: weapon, Saucer: o.saucer, Fired: now})
		}
	}
	o.send(time.Duration(now+1) * o.tick)
	wasPresent, flown := o.present, o.flownBy(now+1)
	o.present = o.present && flown <= o.exit()
	o.explode(now, o.toShip-flown)
	if wasPresent && !o.present {
		o.due = now + max(1, o.nearestTick(time.Duration(o.config.Saucer.RespawnTicks)*weapons.BaseTick))
	}
}

func (o *oracle) nearestTick(t time.Duration) game.Tick {
	return game.Tick((2*t + o.tick) / (2 * o.tick))
}

func (o *oracle) appear(now game.Tick) {
	o.saucer, o.present, o.appeared, o.spent, o.over = o.saucer+1, true, now, map[weapons.ID]bool{}, 0
	var fromLeft bool
	fromLeft, o.speeds = game.SpeedsOf(o.rules, o.id, int(o.saucer))
	if o.toShip = weapons.Cells(o.config.Field.ShipXCells); !fromLeft {
		o.toShip = weapons.Cells(o.config.Field.WidthCells) - o.toShip
	}
}

// flownBy returns the saucer's distance from its edge at the start of a tick. Its last speed holds beyond the list.
func (o *oracle) flownBy(tick game.Tick) (flown weapons.Distance) {
	left := time.Duration(tick-o.appeared) * o.tick
	for i := 0; o.present && left > 0; i++ {
		flown += o.speeds[min(i, len(o.speeds)-1)].Over(min(left, weapons.BaseTick))
		left -= weapons.BaseTick
	}
	return flown
}

func (o *oracle) reach(weapon weapons.ID) weapons.Distance {
	return weapons.Cells(o.config.Saucer.RadiusCells) + weapons.Cells(o.config.Weapons[weapon].AoE)
}

// exit is the far edge, or for a quick exit the end of the widest blast.
func (o *oracle) exit() weapons.Distance {
	edge, widest := weapons.Cells(o.config.Field.WidthCells), weapons.Distance(0)
	if !o.config.Arcade.QuickExit {
		return edge
	}
	for weapon := range o.config.Weapons {
		widest = max(widest, o.reach(weapons.ID(weapon)))
	}
	return min(edge, o.toShip+widest)
}

func (o *oracle) send(end time.Duration) {
	for {
		joins := link.Never
		if o.joined < len(o.shots) {
			joins = time.Duration(o.shots[o.joined].Fired)*o.tick + o.config.Pipeline.Delay()
		}
		switch now := min(joins, o.link.Due()); {
		case now >= end:
			return
		case now == joins:
			if dropped, wait, full := o.link.Offer(now, o.rules.Command(o.joined, &o.shots[o.joined])); full {
				o.shots[dropped].Wait = wait
				o.lose(dropped, now)
			}
			o.joined++
		default:
			packet := o.link.Step(now)
			for _, command := range packet.Commands {
				o.depart(now, command, packet)
			}
		}
	}
}

// depart launches a shot by whichever of its copies arrives first. It is lost with its last copy.
func (o *oracle) depart(now time.Duration, command link.Departure, packet *link.Packet) {
	index, shot := command.Payload, &o.shots[command.Payload]
	if command.Repeat == 0 {
		shot.Outcome, shot.Wait = game.Sent, command.Wait
	}
	earlier, launched := o.rules.Arrival(shot)
	launched = launched && command.Repeat > 0
	switch {
	case command.Dropped:
		o.lose(index, now)
	case !packet.Lost && (!launched || packet.Arrives < earlier):
		shot.Launch = o.nearestTick(packet.Arrives)
		shot.Rounding = time.Duration(shot.Launch)*o.tick - packet.Arrives
		o.endings = slices.DeleteFunc(o.endings, func(e ending) bool { return e.shot == index })
		o.endings = append(o.endings, ending{index, shot.Launch + o.rules.FlightTicks(shot.Weapon) - 1, packet.Arrives})
	case launched:
	case command.Repeat == o.config.Network.Repeats:
		shot.Launch = game.Unlaunched
		o.lose(index, packet.Leaves)
	default:
		shot.Launch = game.Unlaunched
	}
}

func (o *oracle) lose(shot int, at time.Duration) {
	o.shots[shot].Outcome = game.Lost
	o.endings = append(o.endings, ending{shot, game.Tick(at / o.tick), at})
}

func (o *oracle) explode(now game.Tick, offset weapons.Distance) {
	var due []ending
	o.endings = slices.DeleteFunc(o.endings, func(e ending) bool {
		if e.tick == now {
			due = append(due, e)
		}
		return e.tick == now
	})
	slices.SortStableFunc(due, func(a, b ending) int { return cmp.Compare(a.at, b.at) })
	for _, e := range due {
		shot := &o.shots[e.shot]
		atThisSaucer := o.present && shot.Saucer == o.saucer
		switch {
		case shot.Outcome == game.Lost:
		case o.destroyed[shot.Saucer]:
			shot.Outcome, o.streak = game.Beaten, 0
		case atThisSaucer && max(offset, -offset) <= o.reach(shot.Weapon):
			o.hit(shot, max(offset, -offset))
		default:
			shot.Outcome, o.streak = game.Miss, 0
		}
		if atThisSaucer && o.config.Arcade.QuickExit {
			o.over++
			o.present = o.present && o.over < len(o.config.Weapons)
		}
	}
}

func (o *oracle) hit(shot *game.Shot, fromCentre weapons.Distance) {
	arcade := o.config.Arcade
	multiplier := min(1+o.streak/arcade.HitsPerMultiplier, arcade.MaxMultiplier)
	shot.Outcome, shot.Points = game.Hit, o.config.Weapons[shot.Weapon].Weapon().Damage*weapons.Points(multiplier)
	if bonus := weapons.Points(math.Round(arcade.CentreBonus * 1e6)); bonus > 0 && fromCentre <= weapons.Cells(arcade.CentreCells) {
		shot.Centre, shot.Points = true, shot.Points+shot.Points*bonus/1e6
	}
	o.streak++
	if o.config.Saucer.DiesOnHit {
		o.present, o.destroyed[o.saucer] = false, true
	}
}

func TestWorldFollowsTheRulesWordForWord(t *testing.T) {
	outcomes, centres := map[game.Outcome]int{}, 0
	testkit.CheckProperty(t, 1000, func(t *rapid.T) {
		config := gametest.DrawConfig(t)
		gametest.DrawLink(t, &config)
		rules, policy := mustRules(t, config), gametest.DrawPolicy(t, len(config.Weapons)+len(config.Flows))
		id := game.ID{Seed: rapid.Uint64().Draw(t, "seed"), Number: 1}

		// A button masher, who also presses spent weapons and at an empty sky.
		masher := rand.New(rand.NewPCG(id.Seed, 0))
		world, literal := game.NewWorld(rules, policy, id), newOracle(config, rules, policy, id)
		for !world.Over() {
			var pressed []weapons.ID
			for masher.IntN(5) == 0 {
				pressed = append(pressed, weapons.ID(masher.IntN(len(config.Weapons))))
				world.Fire(pressed[len(pressed)-1])
			}
			literal.play(world.Tick(), pressed)
			world.Step()
		}

		got, want := world.Record().Shots, literal.shots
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
			if outcomes[shot.Outcome]++; shot.Centre {
				centres++
			}
		}
	})
	for _, outcome := range []game.Outcome{game.Queued, game.Sent, game.Hit, game.Miss, game.Beaten, game.Lost} {
		if outcomes[outcome] == 0 || centres == 0 {
			t.Errorf("the drawn games had outcome %d %d times, and %d hits on the centre", outcome, outcomes[outcome], centres)
		}
	}
}
