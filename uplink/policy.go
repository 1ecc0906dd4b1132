package uplink

import (
	"fmt"
	"time"
)

// A Policy decides which waiting command leaves next. The policies of this
// package keep no state, so queues on different goroutines can share one.
type Policy interface {
	Choose(Backlog) Choice
}

// A Backlog is the queue at the moment of a send.
type Backlog struct {
	Now time.Duration
	// Waiting is never empty, and holds the oldest command first. A policy
	// must neither change nor keep it.
	Waiting []Ticket
	// Room is how many more commands this packet takes, and PerPacket how many each later one does.
	Room, PerPacket int
	// Packed has the commands that are already in this packet.
	Packed []Ticket
	// Observation is what the game has given to Queue.Observe, or nil.
	Observation any

	// renews means that a Ticket may be younger than those after it.
	renews bool
	// exits is the place in the queue's log that this choice will take.
	exits int
	// memo is the queue's, or nil.
	memo *memo
}

// A Choice is a Policy's answer.
type Choice struct {
	// Index is a position in Backlog.Waiting. Any other makes the Queue panic with a ChoiceError.
	Index int
	// Drop discards that command instead of sending it.
	Drop bool

	// endsPacket leaves the command for the next packet. Only Scheduled sets it.
	endsPacket bool
}

// A ChoiceError is a Choice of a command that does not exist, which is a bug in the policy.
type ChoiceError struct{ Index, Waiting int }

func (e ChoiceError) Error() string {
	return fmt.Sprintf("the policy chose index %d, and the waiting commands are 0 to %d", e.Index, e.Waiting-1)
}

// ask returns the policy's choice, which it checks.
func (b *Backlog) ask(policy Policy) Choice {
	choice := policy.Choose(*b)
	if choice.Index < 0 || choice.Index >= len(b.Waiting) {
		panic(ChoiceError{Index: choice.Index, Waiting: len(b.Waiting)})
	}
	return choice
}

// FIFO returns the policy that sends commands in order of arrival.
func FIFO() Policy { return fifo{} }

type fifo struct{}

func (fifo) Choose(Backlog) Choice { return Choice{} }

// As finds the first policy that is a T: the one given, or one that it follows, as
// those of LongestWait, Expiring and Yielding do. A wrapper of your own can have their Unwrap method.
func As[T any](policy Policy) (found T, ok bool) {
	for policy != nil {
		if found, ok = policy.(T); ok {
			return found, true
		}
		wrapper, wraps := policy.(interface{ Unwrap() Policy })
		if !wraps {
			break
		}
		policy = wrapper.Unwrap()
	}
	return found, false
}

// Observes reports whether a policy may read a Backlog's Observation. Of this package's, only a Lookahead with your own Outlook does.
func Observes(policy Policy) bool {
	switch policy := policy.(type) {
	case nil, fifo, *ranked, *accumulator, *steepest, *bestOrder, *scheduled:
		return false
	case *lookahead:
		switch policy.Outlook.(type) {
		case *byCurves, Deadlines:
			return false
		}
		return true
	case *longestWait:
		return Observes(policy.policy)
	case *expiring:
		return Observes(policy.policy)
	case *yielding:
		return Observes(policy.policy)
	default:
		return true
	}
}
