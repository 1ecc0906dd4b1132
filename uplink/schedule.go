package uplink

import "slices"

// An Exit is a command's leaving of the queue, in a log. The zero Exit ends a packet that had no bytes left for the policy's choice.
type Exit struct {
	// Number is the command's place in order of arrival, from 1. One that a full queue refused has none.
	Number  uint64
	Dropped bool
}

// Scheduled returns the policy that repeats a log of exits. Given the same commands at the
// same times, it makes the choices that the log's own policy made. Commands beyond the log go last.
func Scheduled(log []Exit) Policy {
	s := &scheduled{log: slices.Clone(log), places: map[uint64]int{}}
	for place, exit := range log {
		s.places[exit.Number] = place
	}
	return s
}

type scheduled struct {
	log    []Exit
	places map[uint64]int // in the log, by number
}

func (s *scheduled) Choose(backlog Backlog) Choice {
	if backlog.exits < len(s.log) && s.log[backlog.exits] == (Exit{}) {
		return Choice{endsPacket: true}
	}
	choice, first := Choice{}, len(s.log)
	for i := range backlog.Waiting {
		if place, logged := s.places[backlog.Waiting[i].number]; logged && place < first {
			choice, first = Choice{Index: i, Drop: s.log[place].Dropped}, place
		}
	}
	return choice
}
