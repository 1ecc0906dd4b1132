package game

import (
	"math"
	"slices"

	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// SpeedsOf returns a saucer's side and its speed in each base tick of its flight.
func SpeedsOf(rules *Rules, id ID, number int) (fromLeft bool, speeds []weapons.Speed) {
	var f flight
	f.draw(&rules.flying, chance.OfGame(id.Seed, id.Number), number, nil)
	for _, leg := range f.legs {
		for range (leg.end - leg.start) / weapons.BaseTick {
			speeds = append(speeds, leg.speed)
		}
	}
	return f.fromLeft, speeds
}

// Unlaunched is the Launch of a shot that has been lost so far, but has repeats to come.
const Unlaunched = unlaunched

// ChangeFuture replaces all that is to come after the present tick: the saucer's
// speeds and when they change, the later saucers, and the fate of each packet.
func (w *World) ChangeFuture(seed uint64) {
	w.flights.stream = chance.Stream(seed)
	if !w.saucer.present {
		return
	}
	f, flying := *w.saucer.flight, &w.rules.flying
	from := flying.timeOf(w.tick + 1 - w.saucer.appeared)
	present := f.legAt(from-1, 0)
	f.legs = slices.Clone(f.legs[:present+1])
	f.legs[present].end = from
	speed := f.legs[present].speed * weapons.Speed(1+seed%5) / 2
	f.legs = append(f.legs, leg{start: from, end: math.MaxInt64, from: f.legs[present].flownAt(from), speed: max(1, speed)})
	f.seen.age, f.rung.lead = 0, 0
	w.saucer.flight = &f
}
