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
	"cmp"
	"iter"
	"math"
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
	// Size is in bytes. It matters only on a link with a Bitrate or PacketBytes.
	Size int
	// Worth is what it brings, and Deadline the last time at which it may leave to bring that; 0 is none.
	// Target is the caller's number for what it is aimed at. The queue shows these three to its policy, and evicts by the first two.
	Worth    Impact
	Deadline time.Duration
	Target   int
}

// A Ticket is what a Policy knows of a waiting command.
type Ticket struct {
	Flow     Flow
	QueuedAt time.Duration
	// Renewed is how long after that the latest command of a LatestOnly flow took this place.
	Renewed time.Duration
	// SendTime is the gap that would follow it, if it had a packet to itself.
	SendTime time.Duration
	// These are the command's own.
	Worth    Impact
	Deadline time.Duration
	Target   int

	size   int
	number uint64 // in order of arrival, from 1
}

// Age returns the time since the command itself was queued.
func (t *Ticket) Age(now time.Duration) time.Duration { return now - t.QueuedAt - t.Renewed }

// A Departure is a command that has left the queue.
type Departure[T any] struct {
	Payload T
	// Wait is the time from the command's Enqueue to this departure.
	Wait time.Duration
	// Dropped means that the policy gave the command up: do not transmit it.
	Dropped bool
	// Late means that it is of a NeverDrop flow, and has waited over twice the NeverDropWait: the link cannot keep up with such flows.
	Late bool
	// Repeat is 0 the first time that a command leaves, and counts its repeats after that.
	Repeat int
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
	// decides is false if the first command of the front is always the next to be sent.
	decides bool
	memo    memo

	// front has the commands that the policy sees, in the sorter's order if there
	// is one, and otherwise oldest first. The rest are in the lanes, by flow.
	front    list[T]
	lanes    []lane[T]
	waiting  int
	arrivals uint64

	flows []flowState
	// kept is oldest first.
	kept []kept
	// schedule is set under Scheduled. Its log has the evictions too, and the choices that NeverDrop forced.
	schedule *scheduled
	// payloadBytes is the most that a packet's commands may have.
	payloadBytes int

	// backlog is kept between choices, since most of it seldom changes.
	backlog Backlog
	logs    bool
	log     []Exit
	exits   int // how long the log is, or would be

	packet  []Departure[T]
	packed  []Ticket
	repeats []repeat[T]

	now       time.Duration // the latest time passed in
	freeAt    time.Duration // the end of the last packet's gap
	busySince time.Duration // when there was last nothing to send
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
	q.link.CatchUp, q.link.NeverDropWait = max(0, options.CatchUp), cmp.Or(options.NeverDropWait, time.Second)
	q.payloadBytes = math.MaxInt / 2
	if options.PacketBytes > 0 {
		q.payloadBytes = options.PacketBytes - options.Overhead
	}
	q.flows = q.flows[:0]
	for _, flow := range options.Flows {
		q.flows = append(q.flows, flowState{FlowOptions: flow})
	}
	q.backlog.renews, q.backlog.memo = slices.ContainsFunc(options.Flows, func(f FlowOptions) bool { return f.LatestOnly }), &q.memo
	q.schedule, _ = As[*scheduled](options.Policy)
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
	q.decides = q.policy != nil || q.patience != nil || slices.ContainsFunc(options.Flows, func(f FlowOptions) bool { return f.NeverDrop })
}

// Reset empties the queue and returns it to time 0, keeping its memory.
func (q *Queue[T]) Reset() {
	for i := 0; q.waiting > 0 && i < len(q.lanes); i++ {
		q.lanes[i].leader = 0
		q.lanes[i].behind.reset()
	}
	for i := range q.flows {
		q.flows[i].latest = 0
	}
	q.kept, q.busySince = q.kept[:0], 0
	q.front.reset()
	clear(q.packet)
	clear(q.repeats)
	q.packet, q.repeats = q.packet[:0], q.repeats[:0]
	q.waiting, q.arrivals, q.now, q.freeAt = 0, 0, 0, 0
	q.log, q.exits = q.log[:0], 0
}

// Observe gives the policy what the game can see, as each Backlog's Observation, until it is called again.
// To allocate nothing, pass a pointer once and keep what it points to up to date.
func (q *Queue[T]) Observe(observation any) { q.backlog.Observation = observation }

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

// A Standing is how a policy treats each command of a flow, whatever its time and size.
type Standing struct {
	// Rank orders the flows, the lowest first. Commands of equal ranks leave in order of arrival.
	Rank int64
	// LongestWait is the wait beyond which a command is dropped, or math.MaxInt64.
	LongestWait time.Duration
}

// Standing returns a flow's, if standings alone decide what is sent, and no log is kept.
func (q *Queue[T]) Standing(flow Flow) (_ Standing, fixed bool) {
	standing := Standing{LongestWait: math.MaxInt64}
	if uint(flow) < uint(len(q.patience)) {
		standing.LongestWait = q.patience[flow]
	}
	fixed = !q.logs && len(q.flows) == 0 && q.policy == nil
	if q.sorter != nil {
		standing.Rank, fixed = q.sorter.key(flow), fixed && (q.link.Bitrate <= 0 || !q.sorter.perSendTime)
	}
	return standing, fixed
}

// Rank returns a flow's, if it has a fixed Standing with no longest wait.
func (q *Queue[T]) Rank(flow Flow) (rank int64, fixed bool) {
	standing, fixed := q.Standing(flow)
	return standing.Rank, fixed && standing.LongestWait == math.MaxInt64
}

// laneOf returns nil for a flow that has none.
func (q *Queue[T]) laneOf(flow Flow) *lane[T] {
	if uint(flow) < uint(len(q.lanes)) {
		return &q.lanes[flow]
	}
	return nil
}

func (q *Queue[T]) putInFront(ticket *Ticket, payload T) {
	*q.front.push(payload) = *ticket
	q.placeLast()
}

// placeLast moves the last command of the front to its place in the order.
func (q *Queue[T]) placeLast() {
	tickets := q.front.tickets()
	last := len(tickets) - 1
	place := last
	for place > 0 && q.precedes(&tickets[last], &tickets[place-1]) { // the move must shift those anyway
		place--
	}
	if place < last {
		q.front.moveLastTo(place)
	}
}

// Due returns the earliest time at which something can be sent, and whether anything is to be.
func (q *Queue[T]) Due() (time.Duration, bool) {
	return max(q.now, q.freeAt), q.Len() > 0 || len(q.repeats) > 0
}

// remove takes a command out of the front or a lane.
func (q *Queue[T]) remove(from *list[T], place int) {
	ticket := &from.tickets()[place]
	flow, number := ticket.Flow, ticket.number
	if place == 0 {
		from.removeFirst()
	} else {
		from.remove(place)
	}
	q.waiting--
	if lane := q.laneOf(flow); lane != nil && lane.leader == number {
		lane.leader = 0
		if lane.behind.len() > 0 {
			next := &lane.behind.tickets()[0]
			lane.leader = next.number
			q.putInFront(next, lane.behind.payloads()[0])
			lane.behind.removeFirst()
		}
	}
	state := q.stateOf(flow)
	if state == nil {
		return
	}
	state.latest = 0
	if state.NeverDrop {
		i := slices.IndexFunc(q.kept, func(k kept) bool { return k.number == number })
		q.kept = slices.Delete(q.kept, i, i+1)
	}
}
