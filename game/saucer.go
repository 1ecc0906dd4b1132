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
}

func (s *saucer) appear(number int, f *flight, now Tick) {
	s.present, s.number, s.appeared, s.flight, s.leg = true, int32(number), now, f, 0
}

// firstWithin returns the first tick, from the one given, on which an Alarm with this lead rings.
func (s *saucer) firstWithin(r *Rules, lead time.Duration, from Tick) Tick {
	age := s.flight.alarm(r.flying.clock, lead, from-s.appeared, s.leg)
	if age == never {
		return never
	}
	return s.appeared + age
}
