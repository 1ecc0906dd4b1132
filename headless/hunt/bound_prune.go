package hunt

import (
	"cmp"
	"slices"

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
