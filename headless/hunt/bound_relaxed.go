package hunt

import (
	"slices"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

// relaxedEndings lets each command arrive whenever suits it, with no gap and no loss, and each hit have the highest multiplier.
// Every real ending is no sooner than one of these, and for no more points.
func (b *bounder) relaxedEndings(t *target) []ending {
	unhurt := ending{age: t.soonestExit}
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
