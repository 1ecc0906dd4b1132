package game

import (
	"time"

	"saucerhunt/weapons"
)

// A saucer places a flight in a game. Its position is computed when asked for.
type saucer struct {
	present  bool
	number   int32
	appeared Tick
	flight   *flight
	leg      int // where the last search for the present leg ended
	// The last answer of willBeShort, which every weapon of a volley asks for.
	futureTick  Tick
	futureShort weapons.Distance
}

func (s *saucer) appear(number int, f *flight, now Tick) {
	s.present, s.number, s.appeared, s.flight, s.leg, s.futureTick = true, int32(number), now, f, 0, never
}

// legAt returns the leg flown at the start of a tick, and the time since the
// saucer appeared. The tick must not be before one passed earlier.
func (s *saucer) legAt(r *Rules, tick Tick) (*leg, time.Duration) {
	age := r.Time(tick - s.appeared)
	s.leg = s.flight.legAt(age, s.leg)
	return &s.flight.legs[s.leg], age
}

// shortOfShip returns the distance left to the ship at the start of a tick,
// negative once past it. The tick must not be before one passed earlier.
func (s *saucer) shortOfShip(r *Rules, tick Tick) weapons.Distance {
	leg, age := s.legAt(r, tick)
	return s.flight.toShip - leg.flownAt(age)
}

// willBeShort is shortOfShip for any future tick.
func (s *saucer) willBeShort(r *Rules, tick Tick) weapons.Distance {
	if tick != s.futureTick {
		s.lookAhead(r, tick)
	}
	return s.futureShort
}

func (s *saucer) lookAhead(r *Rules, tick Tick) {
	age := r.Time(tick - s.appeared)
	i := s.flight.legAt(age, s.leg)
	s.futureTick, s.futureShort = tick, s.flight.toShip-s.flight.legs[i].flownAt(age)
}

// firstWithin returns the first tick, from the one given, on which an Alarm with this lead rings.
func (s *saucer) firstWithin(r *Rules, lead time.Duration, from Tick) Tick {
	age := s.flight.firstWithin(r.sky.clock, lead, from-s.appeared, s.leg)
	if age == never {
		return never
	}
	return s.appeared + age
}
