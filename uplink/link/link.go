// Package link is a game's whole way to its server: the queue with its gap and
// packets, the background flows that compete for it, and the wire beyond it.
//
// It owns no clock. A simulation steps it at the exact times that it asks for,
// and a real client steps it with the present time.
package link

import (
	"iter"
	"math"
	"slices"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink"
	"saucerhunt/uplink/wire"
)

// Never is the time of what is not due.
const Never time.Duration = math.MaxInt64

// A Link carries commands, which its caller numbers from 0. It is not safe for concurrent use.
type Link struct {
	spec  *Spec
	keyOf func(command, repeat int) uint64

	queue      *uplink.Queue[parcel]
	wire       wire.Wire
	background background
	packet     Packet

	sentAt time.Duration // when the last packet left
	freeAt time.Duration // the end of the gap after a packet that bypassed the queue
}

// A parcel is what waits in the queue: one of the caller's commands, or a background flow's message.
// It is one word, so that a Command is passed in the processor's registers.
type parcel int64

const noSource = -1

// parcelOf takes a background flow's index and a message's number in it, from 1, or else noSource and a command's number.
func parcelOf(source int, number int32) parcel { return parcel(source)<<32 | parcel(uint32(number)) }

func (p parcel) source() int   { return int(p >> 32) }
func (p parcel) number() int32 { return int32(p) }

// A Packet is commands that left the queue together, and so arrive together or not at all.
type Packet struct {
	wire.Delivery
	// Commands has those that the policy dropped too. It leaves out the background's messages.
	Commands []Departure
}

// A Departure is a command that has left the queue. Its Wait includes that for a trace's send opportunity.
type Departure struct {
	uplink.Departure[int]
	// Contended means that it was chosen from two or more.
	Contended bool
}

// New returns a link that is ready for Configure. keyOf gives each copy of a command a key that
// looks random and decides its jitter and loss, so that it meets the same fate under any policy.
// If it is nil, the key follows from the command's number alone.
func New(keyOf func(command, repeat int) uint64) *Link {
	if keyOf == nil {
		keyOf = func(command, repeat int) uint64 {
			return uint64(chance.Stream(0).Sub(uint64(command)).Sub(uint64(repeat)))
		}
	}
	return &Link{keyOf: keyOf, queue: uplink.New[parcel](uplink.Options{})}
}

// Configure sets the link and its policy. A nil policy is FIFO. Follow it with Restart.
func (l *Link) Configure(spec *Spec, policy uplink.Policy) {
	l.spec = spec
	l.queue.Configure(spec.Queue(policy))
}

// Restart empties the link and returns it to time 0, in the same memory. The seed decides the
// wire's bursts and its place in a trace. The flows make nothing until StartFlows.
func (l *Link) Restart(seed uint64) {
	l.queue.Reset()
	l.background.reset(len(l.spec.flows))
	l.sentAt, l.freeAt = -1, 0
	if l.spec.uneven {
		l.wire.Start(&l.spec.wire, wireSeed(seed))
	}
}

func wireSeed(seed uint64) uint64 { return uint64(chance.Stream(seed).OfLink(0)) }

// Offer queues a command, whose payload is its number. The link sets its size. If that
// replaces a command, or the queue is full, it returns the one that has been dropped, which may be this one, and true.
func (l *Link) Offer(now time.Duration, command uplink.Command[int]) (dropped int, wait time.Duration, _ bool) {
	var queued uplink.Command[parcel] // filling it is much quicker than copying a literal
	queued.Flow, queued.Payload, queued.Size = command.Flow, parcelOf(noSource, int32(command.Payload)), l.spec.commandBytes
	queued.Worth, queued.Deadline, queued.Target = command.Worth, command.Deadline, command.Target
	displaced, err := l.queue.Push(now, queued)
	switch {
	case err != nil:
		return command.Payload, 0, true
	case displaced.Any && displaced.Payload.source() != noSource:
		l.background.records[displaced.Payload.source()].Dropped++
		return 0, 0, false
	}
	return int(displaced.Payload.number()), displaced.Wait, displaced.Any
}

// Observe gives the policy what the game can see, as uplink.Queue.Observe does.
func (l *Link) Observe(observation any) { l.queue.Observe(observation) }

// KeepLog has the link log the exits from its queue. Call it before Configure.
func (l *Link) KeepLog() { l.queue.KeepLog() }

// Log returns the exits since Restart.
func (l *Link) Log() []uplink.Exit { return l.queue.Log() }

// Due returns when Step next has work, or Never.
func (l *Link) Due() time.Duration {
	sendAt, waiting := l.FreeAt()
	switch {
	case !waiting:
		return l.background.due
	case l.spec.metered:
		sendAt = l.wire.Accepts(sendAt)
	}
	return min(sendAt, l.background.due)
}

// Step does the one thing that is due: it queues a flow's message, or else sends
// a packet. now must not be before Due. The packet, which may be empty, is good until the next call.
func (l *Link) Step(now time.Duration) *Packet {
	l.packet.Commands = l.packet.Commands[:0]
	if l.background.due <= now {
		l.makeMessage(now)
	} else {
		l.send(now)
	}
	return &l.packet
}

func (l *Link) send(now time.Duration) {
	waiting := l.queue.Len()
	departures, _ := l.queue.SendPacket(now)
	delivery := wire.Delivery{Leaves: now, Arrives: now + l.spec.wire.Latency}
	if l.spec.uneven {
		delivery = l.carry(now, departures)
	}
	l.packet.Delivery = delivery
	for i := range departures {
		d := &departures[i]
		if !d.Dropped {
			l.sentAt = now
			d.Wait += delivery.Leaves - now
		}
		if d.Payload.source() != noSource {
			l.messageLeft(d, &l.packet.Delivery)
			continue
		}
		// Filling it in place is much quicker than copying one just built.
		l.packet.Commands = append(l.packet.Commands, Departure{})
		command := &l.packet.Commands[len(l.packet.Commands)-1]
		command.Payload, command.Wait, command.Repeat = int(d.Payload.number()), d.Wait, d.Repeat
		command.Dropped, command.Contended = d.Dropped, i+1 < waiting
	}
}

// carry hands a packet to the wire, unless all of it was dropped.
func (l *Link) carry(now time.Duration, departures []uplink.Departure[parcel]) wire.Delivery {
	packet, empty := wire.Packet{Bytes: l.spec.queue.Overhead}, true
	for i := range departures {
		d := &departures[i]
		if d.Dropped {
			continue
		}
		empty = false
		if d.Payload.source() == noSource {
			packet.Bytes, packet.Key = packet.Bytes+l.spec.commandBytes, packet.Key+l.keyOf(int(d.Payload.number()), d.Repeat)
			continue
		}
		source := &l.background.sources[d.Payload.source()]
		packet.Bytes += source.sizeOf(d.Payload.number())
		packet.Key += uint64(source.keyOf(d.Payload.number()).Sub(uint64(d.Repeat)))
	}
	if empty {
		return wire.Delivery{Leaves: now, Lost: true}
	}
	return l.wire.Send(now, packet)
}

// Len returns how many commands and messages wait.
func (l *Link) Len() int { return l.queue.Len() }

// Lineup yields the numbers of the waiting commands, in the order of uplink.Queue.All, and −1 for each background message among them.
func (l *Link) Lineup() iter.Seq[int] {
	return func(yield func(int) bool) {
		for p := range l.queue.All() {
			number := -1
			if p.source() == noSource {
				number = int(p.number())
			}
			if !yield(number) {
				return
			}
		}
	}
}

// Waiting returns the Lineup without the background's messages.
func (l *Link) Waiting() []int {
	return slices.DeleteFunc(slices.Collect(l.Lineup()), func(number int) bool { return number < 0 })
}

// Opens returns the first time, from the one given, at which a Mahimahi trace lets a packet leave.
func (l *Link) Opens(from time.Duration) time.Duration {
	if !l.spec.metered {
		return from
	}
	return l.wire.Opens(from)
}

// SentAt returns when the last packet left, or a negative time if none has.
func (l *Link) SentAt() time.Duration { return l.sentAt }

// FreeAt returns the earliest time at which the gap lets a packet leave, and whether one is to.
func (l *Link) FreeAt() (at time.Duration, waiting bool) {
	at, waiting = l.queue.Due()
	return max(at, l.freeAt), waiting
}

// Standing returns a flow's, if the link is Plain and standings alone decide what is sent.
// A caller can then work out for itself when its commands will leave.
func (l *Link) Standing(flow uplink.Flow) (_ uplink.Standing, fixed bool) {
	standing, fixed := l.queue.Standing(flow)
	return standing, fixed && l.spec.plain
}

// Rank is the same for a flow whose commands are never dropped.
func (l *Link) Rank(flow uplink.Flow) (rank int64, fixed bool) {
	rank, fixed = l.queue.Rank(flow)
	return rank, fixed && l.spec.plain
}

// Bypassed tells the link when the last command left that a caller has sent in that way, so that it keeps the gap after it.
func (l *Link) Bypassed(lastAt time.Duration) { l.sentAt, l.freeAt = lastAt, lastAt+l.spec.queue.Gap }
