package link

import (
	"slices"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink"
	"saucerhunt/uplink/wire"
)

// A FlowRecord is what has become of a background flow's messages.
type FlowRecord struct {
	// Made counts them all. Those neither Sent nor Dropped from the queue are still waiting.
	Made, Sent, Dropped int
	// Refused counts those of the dropped that found the queue full, and Late those of the sent that left as uplink.Departure.Late.
	Refused, Late int
	// Ages has the delay of each of the sent that the network did not lose.
	Ages []time.Duration
	// Waited is the sum of the sent ones' times in the queue.
	Waited, LongestWait time.Duration
	// Worth is the sum of the arrived ones' impacts, by the flow's curve.
	Worth uplink.Impact
}

// A message is one that a flow has made.
type message struct {
	flow, size int32
	key        chance.Stream
	// arrival is its place in its flow's Ages, from 1, once it has arrived.
	arrival int
	worth   uplink.Impact
}

// background makes the flows' messages, at times that depend only on the seed.
type background struct {
	sources  []source
	records  []FlowRecord
	messages []message
	next     int // the source that is due first
	due      time.Duration
}

func (b *background) reset(flows int) {
	b.sources, b.messages, b.due = b.sources[:0], b.messages[:0], Never
	b.records = slices.Grow(b.records[:0], flows)[:flows]
	for i := range b.records {
		b.records[i] = FlowRecord{Ages: slices.Grow(b.records[i].Ages[:0], 1)} // never nil, so that equal games have equal records
	}
}

func (b *background) findNext() {
	b.due = Never
	for i, s := range b.sources {
		if s.due < b.due {
			b.next, b.due = i, s.due
		}
	}
}

func (b *background) messageOf(p parcel) *message { return &b.messages[-p-1] }

func (b *background) recordOf(p parcel) *FlowRecord { return &b.records[b.messageOf(p).flow] }

// StartFlows has the background flows begin, unless they have. The seed decides when their messages come.
func (l *Link) StartFlows(now time.Duration, seed uint64) {
	if len(l.background.sources) < len(l.spec.flows) {
		l.background.start(l.spec.flows, now, seed)
	}
}

func (b *background) start(flows []flow, now time.Duration, seed uint64) {
	for i := range flows {
		b.sources = append(b.sources, newSource(&flows[i], i, now, seed))
	}
	b.findNext()
}

// ResumeFlows has each flow that is overdue by more than a limit go on from now, without the
// messages that it missed. It is for a real client that has stalled, as in a browser's hidden tab.
func (l *Link) ResumeFlows(now, limit time.Duration) {
	b := &l.background
	for i := range b.sources {
		if b.sources[i].due < now-limit {
			b.sources[i].due = now
		}
	}
	b.findNext()
}

// Flows returns a record for each background flow. It belongs to the link and changes with it, until Restart.
func (l *Link) Flows() []FlowRecord { return l.background.records }

// makeMessage queues the background's next message. A command that it evicts goes in the packet, as dropped.
func (l *Link) makeMessage(now time.Duration) {
	b := &l.background
	flow, record := &l.spec.flows[b.next], &b.records[b.next]
	key, size := b.sources[b.next].next(flow)
	record.Made++
	// Filling these is much quicker than copying literals.
	b.messages = append(b.messages, message{})
	var command uplink.Command[parcel]
	command.Flow, command.Payload, command.Size = flow.id, -parcel(len(b.messages)), size
	m := b.messageOf(command.Payload)
	m.flow, m.size, m.key = int32(b.next), int32(size), key
	switch displaced, err := l.queue.Push(now, command); {
	case err != nil:
		record.Dropped++
		record.Refused++
	case !displaced.Any:
	case displaced.Payload < 0:
		b.recordOf(displaced.Payload).Dropped++
	default:
		evicted := uplink.Departure[int]{Payload: int(displaced.Payload), Wait: displaced.Wait, Dropped: true}
		l.packet.Commands = append(l.packet.Commands, Departure{Departure: evicted})
	}
	b.findNext()
}

// messageLeft records a message's departure. Of its copies, the one that arrives soonest gives its worth.
func (l *Link) messageLeft(d *uplink.Departure[parcel], delivery wire.Delivery) {
	m := l.background.messageOf(d.Payload)
	record := &l.background.records[m.flow]
	if d.Dropped {
		record.Dropped++
		return
	}
	if d.Repeat == 0 {
		record.Sent++
		record.Waited += d.Wait
		record.LongestWait = max(record.LongestWait, d.Wait)
	}
	if d.Late {
		record.Late++
	}
	if delivery.Lost {
		return
	}
	age := d.Wait + delivery.Arrives - delivery.Leaves
	if m.arrival == 0 {
		record.Ages = append(record.Ages, age)
		m.arrival = len(record.Ages)
	} else {
		record.Ages[m.arrival-1] = min(record.Ages[m.arrival-1], age)
	}
	if worth := l.spec.flows[m.flow].worth.At(age); worth > m.worth {
		record.Worth += worth - m.worth
		m.worth = worth
	}
}
