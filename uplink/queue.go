// Package uplink is a queue for a link that must leave a gap between packets,
// with a Policy that picks what goes next.
//
// It knows nothing of any game and owns no clock, goroutine or socket. The
// caller passes in the time, as a duration since any fixed moment, so the same
// queue runs in real time and in a simulation. Its decisions use integers only,
// and are the same on every processor.
//
// All that crosses the API is a struct, to which facts can be added. Write
// their literals with field names.
package uplink

import (
	"iter"
	"slices"
	"sort"
	"time"
)

// A Flow is one kind of traffic, such as a weapon's commands or voice. The
// caller numbers its flows from 0.
type Flow int

// A Command is something to send.
type Command[T any] struct {
	Flow    Flow
	Payload T
	// Size is in bytes. It matters only on a link with a Bitrate.
	Size int
	// Worth is what it brings, and Deadline the last time at which it may leave to bring that; 0 is none.
	// Target is the caller's number for what it is aimed at. The queue only shows these three to its policy.
	Worth    Impact
	Deadline time.Duration
	Target   int
}

// A Ticket is what a Policy knows of a waiting command.
type Ticket struct {
	Flow     Flow
	QueuedAt time.Duration
	// SendTime is the gap that would follow it, if it had a packet to itself.
	SendTime time.Duration
	// These are the command's own.
	Worth    Impact
	Deadline time.Duration
	Target   int

	size   int
	number uint64 // in order of arrival, from 1
}

// A Departure is a command that has left the queue.
type Departure[T any] struct {
	Payload T
	// Wait is the time from the command's Enqueue to this departure.
	Wait time.Duration
	// Dropped means that the policy gave the command up: do not transmit it.
	Dropped bool
	// Repeat is 0 the first time that a command leaves, and counts its repeats after that.
	Repeat int
}

// Options describes a link. The zero value is an unlimited FIFO link.
type Options struct {
	// Gap is the least time between two packets.
	Gap time.Duration
	// Policy orders the waiting commands. Nil means FIFO.
	Policy Policy
	// Bitrate, if above 0, is in bits a second. It stretches the gap after a
	// packet to the time that its commands and its Overhead, in bytes, take.
	Bitrate  int64
	Overhead int
	// Limit, if above 0, is the most commands that may wait.
	Limit int
	// PerPacket is the most waiting commands that SendPacket takes at once. 0 means 1.
	PerPacket int
	// Repeats is in how many further packets SendPacket repeats each command, against loss.
	Repeats int
}

// SendTime returns the gap after a packet whose commands have so many bytes in all.
func (o *Options) SendTime(bytes int) time.Duration {
	if o.Bitrate <= 0 {
		return o.Gap
	}
	const bitMicrosPerByte = 8_000_000
	return max(o.Gap, time.Duration((int64(bytes+o.Overhead)*bitMicrosPerByte+o.Bitrate-1)/o.Bitrate)*time.Microsecond)
}

// A Queue holds commands until the link can take them. It is not safe for
// concurrent use. Once it has grown to its working size, it allocates nothing.
type Queue[T any] struct {
	link   Options
	policy Policy // nil if the first command is always the next
	// sorter is the policy if its order never changes while commands wait.
	// Keeping them in that order spares each send a search.
	sorter   *ranked
	patience patience

	// front has the commands that the policy sees, in the sorter's order if there
	// is one, and otherwise oldest first. The rest are in the lanes, by flow.
	front    list[T]
	lanes    []lane[T]
	waiting  int
	arrivals uint64

	observation any
	logs        bool
	log         []Exit

	packet  []Departure[T]
	packed  []Ticket
	repeats []repeat[T]

	now    time.Duration // the latest time passed in
	freeAt time.Duration // the end of the last packet's gap
}

// New returns an empty queue on an idle link, at time 0.
func New[T any](options Options) *Queue[T] {
	queue := new(Queue[T])
	queue.Configure(options)
	return queue
}

// Configure empties the queue and gives it another link.
func (q *Queue[T]) Configure(options Options) {
	q.Reset()
	q.link, q.policy, q.sorter, q.patience = options, nil, nil, nil
	q.link.PerPacket = max(1, options.PerPacket)
	flows := orderedFlows(options.Policy)
	q.lanes = slices.Grow(q.lanes[:0], flows)[:flows]
	if wrapper, expires := options.Policy.(*expiring); expires {
		options.Policy, q.patience = wrapper.policy, wrapper.patience
	}
	switch policy := options.Policy.(type) {
	case nil, fifo:
	case *ranked:
		q.sorter = policy
	default:
		q.policy = policy
	}
}

// Reset empties the queue and returns it to time 0, keeping its memory.
func (q *Queue[T]) Reset() {
	for i := 0; q.waiting > 0 && i < len(q.lanes); i++ {
		q.lanes[i].leader = 0
		q.lanes[i].behind.reset()
	}
	q.front.reset()
	clear(q.packet)
	clear(q.repeats)
	q.packet, q.repeats = q.packet[:0], q.repeats[:0]
	q.waiting, q.arrivals, q.now, q.freeAt = 0, 0, 0, 0
	q.log = q.log[:0]
}

// Observe gives the policy what the game can see, as each Backlog's Observation, until it is called again.
// To allocate nothing, pass a pointer once and keep what it points to up to date.
func (q *Queue[T]) Observe(observation any) { q.observation = observation }

// KeepLog has the queue log its exits from now on, in memory that grows until each Reset.
func (q *Queue[T]) KeepLog() { q.logs = true }

// Log returns the exits since the last Reset, for Scheduled. It belongs to the queue.
func (q *Queue[T]) Log() []Exit { return q.log }

// Len returns the number of waiting commands.
func (q *Queue[T]) Len() int { return q.waiting }

// All yields the waiting commands' payloads: under FIFO, Priority and Strict in
// the order in which they would leave, and under any other policy oldest first.
func (q *Queue[T]) All() iter.Seq[T] {
	if q.front.len() == q.waiting {
		return slices.Values(q.front.payloads())
	}
	tickets, payloads := slices.Clone(q.front.tickets()), slices.Clone(q.front.payloads())
	for i := range q.lanes {
		tickets, payloads = append(tickets, q.lanes[i].behind.tickets()...), append(payloads, q.lanes[i].behind.payloads()...)
	}
	order := make([]int, len(tickets))
	for i := range order {
		order[i] = i
	}
	sort.Slice(order, func(a, b int) bool { return q.precedes(&tickets[order[a]], &tickets[order[b]]) })
	sorted := make([]T, len(order))
	for place, i := range order {
		sorted[place] = payloads[i]
	}
	return slices.Values(sorted)
}

// precedes is the order of the front.
func (q *Queue[T]) precedes(a, b *Ticket) bool {
	if a.number < b.number {
		return q.sorter == nil || !q.sorter.precedes(b, a)
	}
	return q.sorter != nil && q.sorter.precedes(a, b)
}

// Rank returns a flow's rank, if no log is kept and the policy drops nothing, and sends the lowest
// rank first and equal ranks in order of arrival, whatever their times and sizes.
func (q *Queue[T]) Rank(flow Flow) (rank int64, fixed bool) {
	if q.logs {
		return 0, false
	}
	if q.sorter == nil {
		return 0, q.policy == nil && q.patience == nil
	}
	return q.sorter.key(flow), q.patience == nil && (q.link.Bitrate <= 0 || !q.sorter.perSendTime)
}

// Enqueue adds a command. A full queue refuses it in silence; Offer says so.
func (q *Queue[T]) Enqueue(now time.Duration, command Command[T]) { q.Offer(now, command) }

// Offer adds a command, and reports whether it did: a queue at its Limit refuses
// newcomers, whatever the policy. Time never runs backwards: here and in
// sending, a time before the latest one passed in counts as that one.
func (q *Queue[T]) Offer(now time.Duration, command Command[T]) bool {
	q.now = max(q.now, now)
	if q.link.Limit > 0 && q.Len() >= q.link.Limit {
		return false
	}
	q.waiting++
	q.arrivals++
	ticket := Ticket{
		Flow: command.Flow, QueuedAt: q.now, SendTime: q.link.SendTime(command.Size),
		Worth: command.Worth, Deadline: command.Deadline, Target: command.Target, size: command.Size, number: q.arrivals,
	}
	if lane := q.laneOf(command.Flow); lane == nil || !lane.hold(ticket, command.Payload) {
		q.putInFront(ticket, command.Payload)
	}
	return true
}

// laneOf returns nil for a flow that has none.
func (q *Queue[T]) laneOf(flow Flow) *lane[T] {
	if uint(flow) < uint(len(q.lanes)) {
		return &q.lanes[flow]
	}
	return nil
}

func (q *Queue[T]) putInFront(ticket Ticket, payload T) {
	tickets := q.front.tickets()
	place := len(tickets)
	if place > 0 && q.precedes(&ticket, &tickets[place-1]) {
		place = sort.Search(place-1, func(i int) bool { return q.precedes(&ticket, &tickets[i]) })
	}
	q.front.insert(place, ticket, payload)
}

// Due returns the earliest time at which something can be sent, and whether anything is to be.
func (q *Queue[T]) Due() (time.Duration, bool) {
	return max(q.now, q.freeAt), q.Len() > 0 || len(q.repeats) > 0
}

// Send takes the policy's choice out of the queue and starts the gap. It
// returns false if nothing waits or the last gap has not ended. A dropped
// command starts no gap, so call Send until it returns false.
//
// It sends one command a packet, once. For PerPacket and Repeats, use SendPacket.
func (q *Queue[T]) Send(now time.Duration) (Departure[T], bool) {
	q.now = max(q.now, now)
	if q.Len() == 0 || q.now < q.freeAt {
		return Departure[T]{}, false
	}
	departure, _, sendTime := q.take(1, 1)
	if !departure.Dropped {
		q.freeAt = q.now + sendTime
	}
	return departure, true
}

// take removes the policy's choice for a packet that has room for so many more.
func (q *Queue[T]) take(room, perPacket int) (_ Departure[T], size int, sendTime time.Duration) {
	var choice Choice
	if room == perPacket {
		q.packed = q.packed[:0]
	}
	if q.policy != nil {
		choice = Backlog{Now: q.now, Waiting: q.front.tickets(), Room: room, PerPacket: perPacket, Packed: q.packed, Observation: q.observation}.ask(q.policy)
	}
	ticket, payload := q.front.remove(choice.Index)
	q.waiting--
	if lane := q.laneOf(ticket.Flow); lane != nil && lane.leader == ticket.number {
		if next, payload, waits := lane.advance(); waits {
			q.putInFront(next, payload)
		}
	}
	wait := q.now - ticket.QueuedAt
	dropped := choice.Drop || q.patience.spent(ticket.Flow, wait)
	if room > 1 && !dropped && q.policy != nil {
		q.packed = append(q.packed, ticket)
	}
	if q.logs {
		q.log = append(q.log, Exit{ticket.number, dropped})
	}
	return Departure[T]{Payload: payload, Wait: wait, Dropped: dropped}, ticket.size, ticket.SendTime
}
