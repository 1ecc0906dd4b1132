package uplink

import "math"

// An Exit is a command's leaving of the queue, in a log. The zero Exit ends a packet that had no bytes left for the policy's choice.
type Exit struct {
	// Number is the command's place in order of arrival, from 1. One that a full queue refused has none.
	Number  uint64
	Dropped bool
}

// Scheduled returns the policy that repeats a log of exits. Given the same commands at the
// same times, it makes the choices that the log's own policy made. Commands beyond the log go last.
func Scheduled(log []Exit) Policy {
	s := scheduled{}
	for place, exit := range log {
		s[exit.Number] = loggedExit{place, exit.Dropped, place > 0 && log[place-1] == Exit{}}
	}
	return s
}

type scheduled map[uint64]loggedExit

type loggedExit struct {
	place        int
	dropped      bool
	startsPacket bool
}

func (s scheduled) Choose(backlog Backlog) Choice {
	choice, first := Choice{}, math.MaxInt
	for i := range backlog.Waiting {
		if exit, logged := s[backlog.Waiting[i].number]; logged && exit.place < first {
			choice, first = Choice{Index: i, Drop: exit.dropped, endsPacket: exit.startsPacket && backlog.Room < backlog.PerPacket}, exit.place
		}
	}
	return choice
}
