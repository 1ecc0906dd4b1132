package game

import (
	"time"
)

// A saucer places a flight in a game. Its position is computed when asked for.
type saucer struct {
	present  bool
	number   int32
	appeared Tick
	flight   *flight
	leg      int // where the last search for the present leg ended
	// flying is a copy of that leg, counted from the ship. It spares a View of many worlds two misses of the cache.
	flying leg
}

func (s *saucer) appear(number int, f *flight, now Tick) {
	s.present, s.number, s.appeared, s.flight, s.leg = true, int32(number), now, f, 0
	s.flying.end = 0
}

// legAt returns the leg that it flies at an age, which must not be before the last one given. Its distances count from the ship.
func (s *saucer) legAt(age time.Duration) *leg {
	if age >= s.flying.end {
		s.leg = s.flight.legAt(age, s.leg)
		s.flying = s.flight.legs[s.leg]
		s.flying.from -= s.flight.toShip
	}
	return &s.flying
}

// firstWithin returns the first tick, from the one given, on which an Alarm with this lead rings.
func (s *saucer) firstWithin(r *Rules, lead time.Duration, from Tick) Tick {
	age := s.flight.alarm(r.flying.clock, lead, from-s.appeared, s.leg)
	if age == never {
		return never
	}
	return s.appeared + age
}
