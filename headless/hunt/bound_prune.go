package hunt

import (
	"cmp"
	"slices"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

// keepBest keeps the best start of each tick, in order of time. On a steady link it keeps only those that have more
// points than every earlier one: whatever can be done from a later start can be done sooner, and so for no fewer points.
func (b *bounder) keepBest(ways []start) []start {
	first, last := ways[0].tick, ways[0].tick
	for _, way := range ways {
		first, last = min(first, way.tick), max(last, way.tick)
		b.best[way.tick] = max(b.best[way.tick], way.points+1) // 0 stands for none
	}
	ways = ways[:0]
	var toBeat weapons.Points
	for tick := first; tick <= last; tick++ {
		if b.best[tick] > toBeat {
			ways = append(ways, start{tick, b.best[tick] - 1})
			if b.steady {
				toBeat = b.best[tick]
			}
		}
		b.best[tick] = 0
	}
	return ways
}

// keepSoonest keeps the endings on a steady link that have more points than every earlier one with the same carry.
func keepSoonest(all []ending) []ending {
	slices.SortFunc(all, func(x, y ending) int {
		if x.carry == y.carry {
			return cmp.Or(cmp.Compare(x.age, y.age), cmp.Compare(y.points, x.points))
		}
		a, b := &x.carry, &y.carry
		return cmp.Or(cmp.Compare(a.freeAt, b.freeAt), cmp.Compare(a.dead, b.dead), cmp.Compare(a.streak, b.streak), cmp.Compare(a.overdue, b.overdue))
	})
	kept := all[:1]
	for _, end := range all[1:] {
		if before := kept[len(kept)-1]; end.carry != before.carry || end.points > before.points {
			kept = append(kept, end)
		}
	}
	return kept
}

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

// keepAbove keeps the starts from which the game might end with more than a score.
func (c ceilings) keepAbove(score weapons.Points, number int, all starts) {
	for carried, ways := range all {
		all[carried] = slices.DeleteFunc(ways, func(way start) bool { return way.points+c[number].at(way.tick) <= score })
	}
}

// keepBeam keeps the few starts that promise most, and those that tie with them.
func (c ceilings) keepBeam(number int, all starts) {
	const width = 4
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
