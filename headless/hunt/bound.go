package hunt

import (
	"cmp"
	"context"
	"slices"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink/wire"
	"saucerhunt/weapons"
)

// mostExactWeapons is the most whose orders the bound searches.
const mostExactWeapons = 8

// Inexact names what keeps the bound of a config from being exact, or returns "".
// It is then an upper bound: the score if every command could arrive at any time from its earliest, or never.
func (c Config) Inexact() string {
	network := c.Network.Effective()
	for _, obstacle := range []struct {
		present bool
		name    string
	}{
		{len(c.Weapons) > mostExactWeapons, "more than 8 weapons"},
		{network.CommandsPerPacket > 1, "several commands a packet"},
		{network.Repeats > 0, "repeats"},
		{len(c.Flows) > 0, "background flows"},
		{network.Traced(), "a trace"},
		{network.BurstLoss > 0, "bursts of loss"},
		{network.QueueLimit > 0, "a limit on the queue"},
		{network.LongestWaitMS > 0, "a longest wait"},
		{c.Arcade.Streaks(), "streaks"},
		{c.Arcade.QuickExit, "quick exits"},
	} {
		if obstacle.present {
			return obstacle.name
		}
	}
	return ""
}

// A bounder works out the most that any order and drops could score in a game, knowing the future.
//
// A saucer's flight, the player's presses at it and each command's fate do not depend on when it appears.
// So the bounder finds each saucer's possible endings on their own, and joins them by dynamic programming.
type bounder struct {
	rules     *game.Rules
	player    ai.Player
	weapons   int
	exact     bool
	diesOnHit bool
	quickExit bool
	wire      wire.Conditions
	// gap is from one send to the next, and leastLatency the least that any packet can meet.
	gap, pipelineDelay, leastLatency time.Duration

	search search
	// best is scratch memory for keepBest, by tick.
	best []weapons.Points
}

func newBounder(c *condition) *bounder {
	network := c.Config.Network.Effective()
	b := &bounder{
		rules: c.rules, player: c.newPlayer(), weapons: len(c.Config.Weapons), exact: c.Config.Inexact() == "",
		diesOnHit: c.Config.Saucer.DiesOnHit, quickExit: c.Config.Arcade.QuickExit, wire: network.Wire(),
		gap: network.CommandTime(), pipelineDelay: c.Config.Pipeline.Delay(), best: make([]weapons.Points, c.rules.Ticks()),
	}
	if network.JitterMS == 0 && !network.TracedLatency() {
		b.leastLatency = b.wire.Latency
	}
	return b
}

// A target is a saucer and the player's shots at it. Its times and ticks count from its appearance.
type target struct {
	*game.Foreseen
	shots []boundShot
	// quietUntil is a time before which none of its commands joins the queue.
	quietUntil time.Duration
}

type boundShot struct {
	weapon  weapons.ID
	fired   game.Tick
	joins   time.Duration
	latency time.Duration
	// points has those of a hit on each tick from firstHit on. It is empty if the command cannot hit.
	firstHit game.Tick
	points   []weapons.Points
}

// A carry is what one saucer leaves the next: a link that is busy until some time, and dead
// commands that still wait. Sending those is the only way to make a live one wait on an idle link.
type carry struct {
	freeAt time.Duration
	dead   int
}

// An ending is one way in which a saucer's time can end.
type ending struct {
	age    game.Tick
	points weapons.Points
	carry  carry
}

// A start is one way to reach a saucer's appearance.
type start struct {
	tick   game.Tick
	points weapons.Points
}

func (b *bounder) score(ctx context.Context, id game.ID) (weapons.Points, error) {
	var most weapons.Points
	b.player.Start(id)
	starts, next := map[carry][]start{{}: {{}}}, b.target(id, 0)
	for number := 1; len(starts) > 0 && ctx.Err() == nil; number++ {
		now, later := next, map[carry][]start{}
		next = b.target(id, number)
		for carried, ways := range starts {
			for _, end := range b.endings(now, next, carried, ways[0].tick) {
				reached := later[end.carry]
				for _, way := range ways {
					points := way.points
					if !b.diesOnHit || way.tick+end.age < b.rules.Ticks() {
						points += end.points
					}
					most = max(most, points)
					if tick := way.tick + end.age + b.rules.Respawn(); tick < b.rules.Ticks() {
						reached = append(reached, start{tick, points})
					}
				}
				if reached != nil {
					later[end.carry] = reached
				}
			}
		}
		for carried, ways := range later {
			later[carried] = b.keepBest(ways)
		}
		starts = later
	}
	return most, ctx.Err()
}

// keepBest keeps, in order of time, the starts that have more points than every earlier one.
// Whatever can be done from a later start can be done sooner, and so for no fewer points.
func (b *bounder) keepBest(ways []start) []start {
	first, last := ways[0].tick, ways[0].tick
	for _, way := range ways {
		first, last = min(first, way.tick), max(last, way.tick)
		b.best[way.tick] = max(b.best[way.tick], way.points+1) // 0 stands for none
	}
	ways = ways[:0]
	var most weapons.Points
	for tick := first; tick <= last; tick++ {
		if b.best[tick] > most {
			most = b.best[tick]
			ways = append(ways, start{tick, most - 1})
		}
		b.best[tick] = 0
	}
	return ways
}

// target has the player meet a saucer that nothing destroys.
func (b *bounder) target(id game.ID, number int) *target {
	r := b.rules
	t := &target{Foreseen: r.Foresee(id, number)}
	lastAge := min(t.LastAge(), r.Ticks()-1)
	view := game.View{WeaponCount: b.weapons, Loaded: weapons.Only(weapons.ID(b.weapons)) - 1, InSight: true}
	for ; view.Now <= lastAge && view.Loaded != 0; view.Now++ {
		view.Sighting = t.At(view.Now)
		for _, weapon := range b.player.Act(view) {
			if view.Loaded.Has(weapon) {
				view.Loaded &^= weapons.Only(weapon)
				t.shots = append(t.shots, b.shotAt(t, weapon, view.Now))
			}
		}
	}
	t.quietUntil = r.Time(lastAge)
	if len(t.shots) > 0 {
		t.quietUntil = t.shots[0].joins
	}
	return t
}

func (b *bounder) shotAt(t *target, weapon weapons.ID, age game.Tick) boundShot {
	shot := boundShot{weapon: weapon, fired: age, joins: b.rules.Time(age) + b.pipelineDelay, latency: b.leastLatency}
	if b.exact {
		var lost bool
		if shot.latency, lost = t.Fate(&b.wire, weapon); lost {
			return shot
		}
	}
	for explodes := b.explodes(&shot, shot.joins); explodes < b.rules.Ticks(); explodes++ {
		points, hits, passed := t.Blast(weapon, explodes)
		if passed {
			break
		}
		if hits && shot.points == nil {
			shot.firstHit = explodes
		}
		if hits {
			shot.points = append(shot.points, points)
		}
	}
	return shot
}

// explodes returns the tick at whose end a shot that leaves at that time explodes.
func (b *bounder) explodes(shot *boundShot, leaves time.Duration) game.Tick {
	return b.rules.NearestTick(leaves+shot.latency) + b.rules.FlightTicks(shot.weapon) - 1
}

// endings returns those worth considering. appears matters only to saucers that survive, which on an exact link have but one start.
func (b *bounder) endings(now, next *target, carried carry, appears game.Tick) []ending {
	var all []ending
	if b.exact {
		all = b.searchEndings(now, next, carried, appears)
	} else {
		all = b.relaxedEndings(now)
	}
	slices.SortFunc(all, func(x, y ending) int {
		return cmp.Or(cmp.Compare(x.carry.freeAt, y.carry.freeAt), cmp.Compare(x.carry.dead, y.carry.dead), cmp.Compare(x.age, y.age), cmp.Compare(y.points, x.points))
	})
	kept := all[:1]
	for _, end := range all[1:] {
		if before := kept[len(kept)-1]; end.carry != before.carry || end.points > before.points {
			kept = append(kept, end)
		}
	}
	return kept
}

// relaxedEndings lets each command arrive whenever suits it, with no gap and no loss, and each hit have the highest multiplier.
// Every real ending is no sooner than one of these, and for no more points.
func (b *bounder) relaxedEndings(t *target) []ending {
	unhurt := ending{age: t.LastAge()}
	if b.quickExit && len(t.shots) == b.weapons {
		unhurt.age = t.shots[len(t.shots)-1].fired
	}
	var kills []ending
	for _, shot := range t.shots {
		if b.diesOnHit {
			for i, points := range shot.points {
				kills = append(kills, ending{age: shot.firstHit + game.Tick(i), points: points})
			}
		} else if shot.points != nil {
			unhurt.points += slices.Max(shot.points)
		}
	}
	return append(kills, unhurt)
}
