package link

import (
	"math"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink"
	"saucerhunt/uplink/wire"
)

// A flow is a FlowConfig in integer units.
type flow struct {
	id       uplink.Flow
	size     int
	interval time.Duration
	random   bool
	worth    uplink.Curve
	// life is the delay at which a message is worth nothing.
	life time.Duration
}

// A FlowRecord is what has become of a background flow's messages.
type FlowRecord struct {
	// Made counts them all. Those neither Sent nor Dropped from the queue are still waiting.
	Made, Sent, Dropped int
	// Arrived counts those of the sent that the network did not lose.
	Arrived int
	// Waited is the sum of the sent ones' times in the queue.
	Waited, LongestWait time.Duration
	// Worth is the sum of the arrived ones' impacts, by the flow's line.
	Worth uplink.Impact
}

// A message is one that a flow has made.
type message struct {
	flow    int
	key     chance.Stream
	arrived bool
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

type source struct {
	stream chance.Stream
	due    time.Duration
}

func (b *background) reset(flows int) {
	b.sources, b.messages, b.due = b.sources[:0], b.messages[:0], Never
	b.records = append(b.records[:0], make([]FlowRecord, flows)...)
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

// StartFlows has the background flows begin, unless they have. The seed decides when their messages come.
func (l *Link) StartFlows(now time.Duration, seed uint64) {
	b := &l.background
	if len(b.sources) == len(l.spec.flows) {
		return
	}
	for i, flow := range l.spec.flows {
		stream, micros := chance.Stream(seed).OfLink(1+i), flow.interval.Microseconds()
		first := time.Duration(uint64(stream)%uint64(micros)) * time.Microsecond
		if flow.random {
			first = stream.Wait(0, float64(micros))
		}
		b.sources = append(b.sources, source{stream, now + first})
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

// makeMessage queues the background's next message.
func (l *Link) makeMessage(now time.Duration) {
	b := &l.background
	s, flow, record := &b.sources[b.next], &l.spec.flows[b.next], &b.records[b.next]
	record.Made++
	b.messages = append(b.messages, message{flow: b.next, key: s.stream.Sub(math.MaxUint32 + uint64(record.Made))})
	command := uplink.Command[parcel]{
		Flow: flow.id, Payload: -parcel(len(b.messages)), Size: flow.size,
		Worth: flow.worth[0].Impact, Deadline: max(1, now+flow.life-l.spec.wire.Latency),
	}
	if !l.queue.Offer(now, command) {
		record.Dropped++
	}
	if flow.random {
		s.due += s.stream.Wait(uint64(record.Made), float64(flow.interval.Microseconds()))
	} else {
		s.due += flow.interval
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
	if delivery.Lost {
		return
	}
	if !m.arrived {
		m.arrived = true
		record.Arrived++
	}
	if worth := l.spec.flows[m.flow].worth.At(d.Wait + delivery.Arrives - delivery.Leaves); worth > m.worth {
		record.Worth += worth - m.worth
		m.worth = worth
	}
}
