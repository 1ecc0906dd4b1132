package uplink

import "slices"

// An Exit is a command's leaving of the queue, in a log. The zero Exit ends a packet that had no bytes left for the policy's choice.
type Exit struct {
	// Number is the command's place in order of arrival, from 1. One that a full queue refuses leaves its number to the next.
	Number  uint64
	Dropped bool
}

// Scheduled returns the policy that repeats a log of exits. Given the same commands at the
// same times, it makes the choices that the log's own policy made. Beyond the log, it is FIFO.
func Scheduled(log []Exit) Policy { return &scheduled{slices.Clone(log)} }

type scheduled struct{ log []Exit }

func (s *scheduled) Choose(backlog Backlog) Choice {
	if backlog.exits >= len(s.log) {
		return Choice{}
	}
	exit := s.log[backlog.exits]
	index := slices.IndexFunc(backlog.Waiting, func(t Ticket) bool { return t.number == exit.Number })
	return Choice{Index: max(0, index), Drop: exit.Dropped, endsPacket: exit == Exit{}}
}
