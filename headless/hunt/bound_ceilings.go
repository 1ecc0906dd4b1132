package hunt

import (
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

// ceilings has, by saucer, upper bounds on what can still be scored from its appearance.
type ceilings []ceiling

// A ceiling has the points for each tick on which its saucer can appear.
type ceiling struct {
	first  game.Tick
	points []weapons.Points
}

// at returns 0 after the end of the game.
func (c *ceiling) at(tick game.Tick) weapons.Points {
	if int(tick-c.first) >= len(c.points) {
		return 0
	}
	return c.points[tick-c.first]
}

// ceilings solves a relaxed game backwards: one with no gap, in which each
// command may arrive at any time from the soonest that the wire allows.
func (b *bounder) ceilings() ceilings {
	var all ceilings
	ticks, respawn := b.rules.Ticks(), b.rules.Respawn()
	var first, last game.Tick
	for first < ticks {
		t := b.target(len(all))
		all = append(all, ceiling{first, make([]weapons.Points, last-first+1)})
		first += t.soonestEnd(b.diesOnHit) + respawn
		last = min(last+t.LastAge()+respawn, ticks-1)
	}
	all = append(all, ceiling{first: first})
	for number := len(all) - 2; number >= 0; number-- {
		c := &all[number]
		for i := range c.points {
			c.points[i] = b.ceilingAt(b.target(number), c.first+game.Tick(i), &all[number+1])
		}
	}
	return all
}

func (b *bounder) ceilingAt(t *target, appears game.Tick, next *ceiling) weapons.Points {
	ticksLeft, respawn := b.rules.Ticks()-appears, b.rules.Respawn()
	var afterExit, byKill, hits weapons.Points
	for age := t.soonestExit; age <= min(t.LastAge(), ticksLeft); age++ {
		afterExit = max(afterExit, next.at(appears+age+respawn))
	}
	for i := range t.shots {
		shot := &t.shots[i]
		soonest := b.explodes(shot, shot.arrival(shot.joins, b.soonestFrom(appears, shot.joins)))
		var best weapons.Points
		for age := max(soonest, shot.firstHit); age < min(shot.tooLate(), ticksLeft); age++ {
			points := shot.points[age-shot.firstHit]
			best = max(best, points)
			if b.diesOnHit {
				byKill = max(byKill, points+next.at(appears+age+respawn))
			}
		}
		hits += best
	}
	if b.diesOnHit {
		return max(byKill, afterExit)
	}
	return hits + afterExit
}

// keepAbove keeps the starts from which the game might end with more than a score.
func (c ceilings) keepAbove(score weapons.Points, number int, all starts) {
	for carried, ways := range all {
		all[carried] = slices.DeleteFunc(ways, func(way start) bool { return way.points+c[number].at(way.tick) <= score })
	}
}

// keepBeam keeps the few starts that promise most, and those that tie with them.
func (c ceilings) keepBeam(number int, all starts) {
	const width = 16
	var promised []weapons.Points
	for _, ways := range all {
		for _, way := range ways {
			promised = append(promised, way.points+c[number].at(way.tick))
		}
	}
	if len(promised) > width {
		slices.Sort(promised)
		c.keepAbove(promised[len(promised)-width]-1, number, all)
	}
}

// findSoonest works out, for each tick, the earliest arrival of what is sent from then on.
func (b *bounder) findSoonest() {
	r := b.rules
	b.soonest = slices.Grow(b.soonest[:0], int(r.Ticks()))[:r.Ticks()]
	// No jitter brings an arrival this late back into the game.
	soonest := r.Time(r.Ticks()) + time.Hour
	for tick := r.Ticks() - 1; tick >= 0; tick-- {
		soonest = min(soonest, b.wire.Soonest(r.Time(tick), r.Time(tick+1)))
		b.soonest[tick] = soonest
	}
}

// soonestFrom returns a time before which, but for jitter, nothing arrives that is sent from a time on. Both count from a saucer's appearance.
func (b *bounder) soonestFrom(appears game.Tick, from time.Duration) time.Duration {
	if b.steady {
		return from + b.leastLatency
	}
	tick := min(appears+b.rules.TickOf(from), b.rules.Ticks()-1)
	return max(from+b.leastLatency, b.soonest[tick]-b.rules.Time(appears))
}
