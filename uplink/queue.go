// Package uplink is a queue for a link that must leave a gap between sends,
// with a Policy that picks what goes next.
//
// It knows nothing of any game and owns no clock, goroutine or socket. The
// caller passes in the time, as a duration since any fixed moment, so the same
// queue runs in real time and in a simulation.
//
// All that crosses the API is a struct, to which facts such as a packet's size
// can be added. Write their literals with field names.
package uplink

import (
	"iter"
	"slices"
	"time"
)

// A Flow is one kind of traffic, such as a weapon's commands or voice. The
// caller numbers its flows from 0.
type Flow int

// A Command is something to send.
type Command[T any] struct {
	Flow    Flow
	Payload T
}

// A Ticket is what a Policy knows of a waiting command.
type Ticket struct {
	Flow     Flow
	QueuedAt time.Duration
}

// A Departure is a command that has left the queue.
type Departure[T any] struct {
	Payload T
	// Wait is the time that the command spent in the queue.
	Wait time.Duration
	// Dropped means that the policy gave the command up: do not transmit it.
	Dropped bool
}

// Options describes a link. The zero value is an unlimited FIFO link.
type Options struct {
	// Gap is the least time between two sends.
	Gap time.Duration
	// Policy orders the waiting commands. Nil means FIFO.
	Policy Policy
}

// A Queue holds commands until the link can take them. It is not safe for
// concurrent use. Once it has grown to its working size, it allocates nothing.
type Queue[T any] struct {
	gap    time.Duration
	policy Policy // nil if the first command is always the next
	// sorter is the policy if it is Priority, whose order never changes while
	// commands wait. Keeping them in that order spares each send a search of
	// the whole queue, which is what an overloaded link would spend its time on.
	sorter *priority

	// The waiting commands are tickets[head:] and payloads[head:], in the
	// sorter's order if there is one, and otherwise oldest first.
	tickets  []Ticket
	payloads []T
	head     int

	now    time.Duration // the latest time passed in
	freeAt time.Duration // the end of the last send's gap
}

// New returns an empty queue on an idle link, at time 0.
func New[T any](options Options) *Queue[T] {
	queue := new(Queue[T])
	queue.Configure(options)
	return queue
}

// Configure is Reset for another link.
func (q *Queue[T]) Configure(options Options) {
	q.Reset()
	q.gap, q.policy, q.sorter = options.Gap, nil, nil
	switch policy := options.Policy.(type) {
	case nil, fifo:
	case *priority:
		q.sorter = policy
	default:
		q.policy = policy
	}
}

// Reset empties the queue and returns it to time 0, keeping its memory.
func (q *Queue[T]) Reset() {
	clear(q.payloads)
	q.tickets, q.payloads, q.head = q.tickets[:0], q.payloads[:0], 0
	q.now, q.freeAt = 0, 0
}

// Len returns the number of waiting commands.
func (q *Queue[T]) Len() int { return len(q.tickets) - q.head }

// All yields the waiting commands' payloads: under FIFO and Priority in the
// order in which they would leave, and under any other policy oldest first.
func (q *Queue[T]) All() iter.Seq[T] { return slices.Values(q.payloads[q.head:]) }

// Rank returns a flow's rank, if the policy sends the lowest rank first and
// equal ranks in order of arrival, whatever the time. FIFO and Priority do.
func (q *Queue[T]) Rank(flow Flow) (rank int64, fixed bool) {
	if q.sorter != nil {
		return int64(q.sorter.slope(flow)), true
	}
	return 0, q.policy == nil
}

// Enqueue adds a command. Time never runs backwards: here and in Send, a time
// before the latest one passed in counts as that one.
func (q *Queue[T]) Enqueue(now time.Duration, command Command[T]) {
	q.now = max(q.now, now)
	if len(q.tickets) == cap(q.tickets) && q.head >= q.Len() {
		q.compact()
	}
	ticket, last := Ticket{Flow: command.Flow, QueuedAt: q.now}, len(q.tickets)
	q.tickets, q.payloads = append(q.tickets, ticket), append(q.payloads, command.Payload)
	if q.sorter == nil {
		return
	}
	if i := q.head + q.sorter.place(command.Flow, q.tickets[q.head:last]); i < last {
		copy(q.tickets[i+1:], q.tickets[i:])
		copy(q.payloads[i+1:], q.payloads[i:])
		q.tickets[i], q.payloads[i] = ticket, command.Payload
	}
}

// Due returns the earliest time at which Send will succeed, or false if nothing waits.
func (q *Queue[T]) Due() (time.Duration, bool) {
	return max(q.now, q.freeAt), q.Len() > 0
}

// Send takes the policy's choice out of the queue and starts the gap. It
// returns false if nothing waits or the last gap has not ended. A dropped
// command starts no gap, so call Send until it returns false.
func (q *Queue[T]) Send(now time.Duration) (Departure[T], bool) {
	q.now = max(q.now, now)
	if q.Len() == 0 || q.now < q.freeAt {
		return Departure[T]{}, false
	}
	waiting := q.tickets[q.head:]
	var choice Choice
	if q.policy != nil {
		choice = q.policy.Choose(Backlog{Now: q.now, Waiting: waiting})
	}
	if !choice.Drop {
		q.freeAt = q.now + q.gap
	}
	wait := q.now - waiting[choice.Index].QueuedAt
	return Departure[T]{Payload: q.remove(q.head + choice.Index), Wait: wait, Dropped: choice.Drop}, true
}

// remove closes the hole from the front, which costs nothing for the oldest command.
func (q *Queue[T]) remove(i int) T {
	payload := q.payloads[i]
	if i > q.head {
		copy(q.tickets[q.head+1:], q.tickets[q.head:i])
		copy(q.payloads[q.head+1:], q.payloads[q.head:i])
	}
	var released T
	q.payloads[q.head] = released
	q.head++
	if q.head == len(q.tickets) {
		q.tickets, q.payloads, q.head = q.tickets[:0], q.payloads[:0], 0
	}
	return payload
}

// compact reuses the room that sent commands left at the front.
func (q *Queue[T]) compact() {
	n := copy(q.tickets, q.tickets[q.head:])
	copy(q.payloads, q.payloads[q.head:])
	clear(q.payloads[n:])
	q.tickets, q.payloads, q.head = q.tickets[:n], q.payloads[:n], 0
}
