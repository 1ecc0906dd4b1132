package link

import (
	"slices"
	"time"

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

// background makes the flows' messages, at times that depend only on the seed.
type background struct {
	sources []source
	records []FlowRecord
	next    int // the source that is due first
	due     time.Duration
}

func (b *background) reset(flows int) {
	b.sources, b.due = b.sources[:0], Never
	b.records = slices.Grow(b.records[:0], flows)[:flows]
	for i := range b.records {
		b.records[i] = FlowRecord{Ages: slices.Grow(b.records[i].Ages[:0], 1)} // never nil, so that equal games have equal records
	}
}

func (b *background) findNext() {
	next, due := 0, Never
	for i := range b.sources {
		if at := b.sources[i].due; at < due {
			next, due = i, at
		}
	}
	b.next, b.due = next, due
}

// StartFlows has the background flows begin, unless they have. The seed decides when their messages come.
func (l *Link) StartFlows(now time.Duration, seed uint64) {
	if len(l.background.sources) < len(l.spec.flows) {
		l.background.start(l.spec.flows, now, seed)
	}
}

func (b *background) start(flows []flow, now time.Duration, seed uint64) {
	for i := range flows {
		b.sources = slices.Grow(b.sources, 1)[:i+1]
		places := b.sources[i].places[:0] // those of the last game, for their memory
		b.sources[i] = newSource(&flows[i], i, now, seed)
		b.sources[i].places = places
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
	source, record := &b.sources[b.next], &b.records[b.next]
	source.advance()
	record.Made++
	var command uplink.Command[parcel] // filling it is much quicker than copying a literal
	command.Flow, command.Payload, command.Size = source.id, parcelOf(b.next, source.made), source.sizeOf(source.made)
	switch displaced, err := l.queue.Push(now, command); {
	case err != nil:
		record.Dropped++
		record.Refused++
	case !displaced.Any:
	case displaced.Payload.source() != noSource:
		b.records[displaced.Payload.source()].Dropped++
	default:
		evicted := uplink.Departure[int]{Payload: int(displaced.Payload.number()), Wait: displaced.Wait, Dropped: true}
		l.packet.Commands = append(l.packet.Commands, Departure{Departure: evicted})
	}
	b.findNext()
}

// messageLeft records a message's departure. Of its copies, the one that arrives soonest gives its worth.
func (l *Link) messageLeft(d *uplink.Departure[parcel], delivery *wire.Delivery) {
	source, record := &l.background.sources[d.Payload.source()], &l.background.records[d.Payload.source()]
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
	if l.spec.queue.Repeats > 0 {
		if place := source.placeOf(d.Payload.number(), len(record.Ages)); place < len(record.Ages) {
			earlier := record.Ages[place]
			record.Ages[place] = min(earlier, age)
			record.Worth += source.worth.At(record.Ages[place]) - source.worth.At(earlier)
			return
		}
	}
	record.Ages = append(record.Ages, age)
	record.Worth += source.worth.At(age)
}
