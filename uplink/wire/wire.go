// Package wire models what a network does to packets once they have left:
// latency, jitter and loss. Its chance comes from a seed, the time and a key
// for each packet, and never from the packets before. So two senders that are
// given the same seed meet the same network, whatever they send.
package wire

import (
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink/trace"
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
	Trace *trace.Trace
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

// Opens returns the first time, from the one given, at which a packet may leave.
func (w *Wire) Opens(from time.Duration) time.Duration { return w.playback.opens(from) }

// Carry sends a packet at a time when the wire is open, and returns when it
// arrives, or false if it is lost. The key, which should look random, decides
// its jitter and its independent loss.
func (w *Wire) Carry(now time.Duration, key uint64) (arrival time.Duration, arrives bool) {
	latency, answered := w.playback.use(now, w.conditions.Latency)
	stream := chance.Stream(key)
	if !answered || w.bursts.at(now) {
		return 0, false
	}
	if w.lossBelow > 0 {
		if draw, _ := stream.Pair(0); uint64(draw) < w.lossBelow {
			return 0, false
		}
	}
	if jitter := w.conditions.Jitter; jitter > 0 {
		latency = max(0, latency+time.Duration(stream.Normal(1, jitter.Microseconds()))*time.Microsecond)
	}
	return now + latency, true
}
