package uplink

import (
	"errors"
	"slices"
	"sort"
	"time"
)

// The errors of Push.
var (
	ErrFull     = errors.New("the queue is full")
	ErrTooLarge = errors.New("the command is too large for any packet")
)

// A Displaced is a command that a newcomer has replaced or evicted, if there is Any.
type Displaced[T any] struct {
	Any     bool
	Payload T
	Wait    time.Duration
}

// Enqueue adds a command. A queue that refuses it does so in silence; Offer and Push say so.
func (q *Queue[T]) Enqueue(now time.Duration, command Command[T]) { q.Offer(now, command) }

// Offer adds a command, and reports whether it did. Push also says why not, and what made way for it.
func (q *Queue[T]) Offer(now time.Duration, command Command[T]) bool {
	_, err := q.Push(now, command)
	return err == nil
}

// Push adds a command. If that replaces or evicts another, it returns the other. Unless it may evict, a queue at its
// Limit refuses newcomers, whatever the policy. Time never runs backwards: here and in sending, a time before the latest one passed in counts as that one.
func (q *Queue[T]) Push(now time.Duration, command Command[T]) (displaced Displaced[T], _ error) {
	q.now = max(q.now, now)
	if command.Size > q.payloadBytes {
		return displaced, ErrTooLarge
	}
	flow, sendTime := q.stateOf(command.Flow), q.link.Gap
	if q.link.Bitrate > 0 {
		sendTime = q.sendTimeOf(command.Size, flow)
	}
	if flow != nil {
		if command.Worth == 0 {
			command.Worth = flow.Worth
		}
		if command.Deadline == 0 && flow.Life != 0 {
			command.Deadline = max(1, q.now+flow.Life)
		}
	}
	if replaces := flow != nil && flow.latest != 0; replaces || q.link.Limit > 0 && q.waiting >= q.link.Limit {
		var ticket Ticket
		command.describe(&ticket, q.arrivals+1, q.now, sendTime)
		if replaces {
			return q.replace(q.find(flow.latest), &ticket, command.Payload), nil
		}
		if displaced = q.evictFor(&ticket); !displaced.Any {
			return displaced, ErrFull
		}
	}
	if q.waiting == 0 && len(q.repeats) == 0 {
		q.busySince = q.now
	}
	q.waiting++
	q.arrivals++
	if flow != nil && flow.LatestOnly {
		flow.latest = q.arrivals
	}
	if flow != nil && flow.NeverDrop {
		q.kept = append(q.kept, kept{q.arrivals, q.now})
	}
	into := &q.front
	if lane := q.laneOf(command.Flow); lane != nil && lane.holds(q.arrivals, sendTime) {
		into = &lane.behind
	}
	command.describe(into.push(command.Payload), q.arrivals, q.now, sendTime)
	if q.sorter != nil && into == &q.front {
		q.placeLast()
	}
	return displaced, nil
}

// describe fills in the command's ticket.
func (c *Command[T]) describe(t *Ticket, number uint64, now, sendTime time.Duration) {
	t.Flow, t.QueuedAt, t.Renewed, t.SendTime = c.Flow, now, 0, sendTime
	t.Worth, t.Deadline, t.Target, t.size, t.number = c.Worth, c.Deadline, c.Target, c.Size, number
}

// A flowState is a flow's options, and the number of its waiting command if it is LatestOnly.
type flowState struct {
	FlowOptions
	latest uint64
	// lastSendTime is that of its last command, which had lastSize.
	lastSize     int
	lastSendTime time.Duration
}

// sendTimeOf spares a slow division if the flow's last command was of the same size.
func (q *Queue[T]) sendTimeOf(size int, flow *flowState) time.Duration {
	if flow == nil {
		return q.link.SendTime(size)
	}
	if size != flow.lastSize || flow.lastSendTime == 0 {
		flow.lastSize, flow.lastSendTime = size, q.link.SendTime(size)
	}
	return flow.lastSendTime
}

// A kept command is a waiting one of a NeverDrop flow.
type kept struct {
	number   uint64
	queuedAt time.Duration
}

// stateOf returns nil for a flow that has no options.
func (q *Queue[T]) stateOf(flow Flow) *flowState {
	if uint(flow) < uint(len(q.flows)) {
		return &q.flows[flow]
	}
	return nil
}

func (q *Queue[T]) neverDrops(flow Flow) bool {
	state := q.stateOf(flow)
	return state != nil && state.NeverDrop
}

// find returns the place in the front of a command that is the oldest of its flow.
func (q *Queue[T]) find(number uint64) int {
	tickets := q.front.tickets()
	if q.sorter == nil {
		return sort.Search(len(tickets), func(i int) bool { return tickets[i].number >= number })
	}
	return slices.IndexFunc(tickets, func(t Ticket) bool { return t.number == number })
}

func (q *Queue[T]) replace(place int, ticket *Ticket, payload T) Displaced[T] {
	old, oldPayload := &q.front.tickets()[place], &q.front.payloads()[place]
	displaced := Displaced[T]{Payload: *oldPayload, Wait: old.Age(q.now), Any: true}
	ticket.number, ticket.QueuedAt, ticket.Renewed = old.number, old.QueuedAt, q.now-old.QueuedAt
	if ticket.SendTime == old.SendTime {
		*old, *oldPayload = *ticket, payload
	} else { // which may change its order
		q.front.remove(place)
		q.putInFront(ticket, payload)
	}
	return displaced
}

// evictFor makes room for a newcomer if it may, and returns what it has evicted.
func (q *Queue[T]) evictFor(newcomer *Ticket) (displaced Displaced[T]) {
	var least *Ticket
	switch {
	case q.neverDrops(newcomer.Flow):
	case q.link.Evict:
		least = newcomer
	default:
		return displaced
	}
	var from *list[T]
	var place int
	search := func(l *list[T]) {
		tickets := l.tickets()
		for i := range tickets {
			if t := &tickets[i]; !q.neverDrops(t.Flow) && (least == nil || q.isWorthLess(t, least)) {
				least, from, place = t, l, i
			}
		}
	}
	search(&q.front)
	for i := range q.lanes {
		search(&q.lanes[i].behind)
	}
	if from == nil {
		q.record(Exit{newcomer.number, true})
		return displaced
	}
	q.record(Exit{least.number, true})
	displaced = Displaced[T]{Payload: from.payloads()[place], Wait: least.Age(q.now), Any: true}
	q.remove(from, place)
	return displaced
}

func (q *Queue[T]) isWorthLess(a, b *Ticket) bool {
	expired := func(t *Ticket) bool { return t.Deadline > 0 && q.now > t.Deadline }
	switch {
	case q.schedule != nil && q.exits < len(q.schedule.log):
		return a.number == q.schedule.log[q.exits].Number
	case expired(a) != expired(b):
		return expired(a)
	case q.sorter != nil && q.sorter.precedes(a, b) != q.sorter.precedes(b, a):
		return q.sorter.precedes(b, a)
	case a.Worth != b.Worth:
		return a.Worth < b.Worth
	}
	return a.number < b.number
}
