// Package wire models what a network does to packets once they have left:
// latency, jitter and loss. Its chance comes from a seed, the time and a key
// for each packet, and never from the packets before. So two senders that are
// given the same seed meet the same network, whatever they send.
package wire

import (
	"time"

	"saucerhunt/internal/chance"
)

// Conditions describe a network. The zero value is a perfect one.
type Conditions struct {
	Latency time.Duration
	// Jitter is the standard deviation of a normal draw added to each packet's
	// latency. It may be up to a minute. The sum is cut at 0.
	// Packets can overtake each other.
	Jitter time.Duration
	// Loss is the share of packets lost, each independently.
	Loss float64
	// BurstLoss is the share of the time during which all packets are lost, in
	// bursts whose mean length is Burst. It must be under 1.
	BurstLoss float64
	Burst     time.Duration
	// Trace, if set, must have passed its Check. Round trips take the place of
	// Latency and add their losses; send opportunities hold packets back.
	Trace Trace
}

// A Wire is one use of a network, from time 0. Its zero value is ready for Start.
// The times passed to it must not go back. It is not safe for concurrent use.
type Wire struct {
	conditions *Conditions
	lossBelow  uint64 // in units of 2⁻³²
	bursts     bursts
	playback   playback
}

// Start begins again under the conditions, which must not change while they are in use.
func (w *Wire) Start(conditions *Conditions, seed uint64) {
	w.conditions, w.lossBelow = conditions, uint64(conditions.Loss*(1<<32))
	stream := chance.Stream(seed)
	w.bursts.start(conditions.BurstLoss, conditions.Burst, stream.Sub(0))
	w.playback.start(conditions.Trace, stream.Sub(1))
}

// Accepts returns the first time, from the one given, at which the link has room for
// another packet. A Mahimahi trace has room while its next opportunity is not full.
// A sender that waits for this keeps its backlog in its own queue, where it can choose the order.
func (w *Wire) Accepts(from time.Duration) time.Duration { return w.playback.accepts(from) }

// Opens returns the first time, from the one given, at which another packet's first byte can leave.
func (w *Wire) Opens(from time.Duration) time.Duration { return w.playback.opens(from) }

// A Packet is what the wire needs to know of one.
type Packet struct {
	// Key, which should look random, decides its jitter and its independent loss.
	Key uint64
	// Bytes includes its headers. Only a Mahimahi trace counts them.
	Bytes int
}

// A Delivery is what becomes of a Packet.
type Delivery struct {
	// Leaves is when it is sent, or when the opportunity for its last byte comes.
	Leaves time.Duration
	// Arrives is set unless it is Lost.
	Arrives time.Duration
	Lost    bool
}

// Send hands a packet to the link. Packets leave in the order in which they are sent.
func (w *Wire) Send(now time.Duration, packet Packet) Delivery {
	leaves := w.playback.book(now, packet.Bytes)
	latency := w.playback.latency(leaves, w.conditions.Latency)
	if latency < 0 || w.bursts.at(leaves) {
		return Delivery{Leaves: leaves, Lost: true}
	}
	jitter, lost := w.luck(packet.Key)
	if lost {
		return Delivery{Leaves: leaves, Lost: true}
	}
	return Delivery{Leaves: leaves, Arrives: leaves + max(0, latency+jitter)}
}

// luck returns what a packet's key decides.
func (w *Wire) luck(key uint64) (jitter time.Duration, lost bool) {
	stream := chance.Stream(key)
	if w.lossBelow > 0 {
		if draw, _ := stream.Pair(0); uint64(draw) < w.lossBelow {
			return 0, true
		}
	}
	if deviation := w.conditions.Jitter; deviation > 0 {
		jitter = time.Duration(stream.Normal(1, deviation.Microseconds())) * time.Microsecond
	}
	return jitter, false
}

// Carry sends a packet of full size, which takes a whole opportunity of a
// Mahimahi trace. It returns when the packet arrives, or false if it is lost.
func (w *Wire) Carry(now time.Duration, key uint64) (arrival time.Duration, arrives bool) {
	delivery := w.Send(now, Packet{Key: key, Bytes: OpportunityBytes})
	return delivery.Arrives, !delivery.Lost
}
