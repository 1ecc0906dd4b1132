package wire

import (
	"slices"
	"time"

	"saucerhunt/internal/chance"
)

// OpportunityBytes is what one line of a Mahimahi trace carries. Small packets
// share it, a large one spans several, and what no packet is there to use is lost.
const OpportunityBytes = 1504

// longestHold is when a packet leaves at the latest, however slow the trace. It keeps sums of times from overflowing.
const longestHold = 24 * time.Hour

// A Trace is a recording of a real link, such as package trace reads.
type Trace interface{ Playback() Samples }

// Samples are either round trips or send opportunities, in whole microseconds. They repeat at their end.
type Samples struct {
	// RTTs has an entry for each probe, negative if it was lost. Step is the time from one probe to the next.
	RTTs []time.Duration
	Step time.Duration
	// Opportunities are the times, in order, at which OpportunityBytes may leave. The last is the trace's length.
	Opportunities []time.Duration
	// OnePacketEach has each packet wait for an opportunity of its own, whatever its size.
	OnePacketEach bool
}

// Playback makes Samples a Trace.
func (s Samples) Playback() Samples { return s }

// playback follows a trace from a random moment in it, round and round.
type playback struct {
	trace  Samples
	offset time.Duration
	// open is the first opportunity that is not full, counting through the rounds, and booked is the bytes taken of it.
	open   int64
	booked int
}

func (p *playback) start(t Trace, stream chance.Stream) {
	*p = playback{}
	if t == nil {
		return
	}
	p.trace = t.Playback()
	length := p.trace.Step * time.Duration(len(p.trace.RTTs))
	if p.gated() {
		length = p.period()
	}
	if length > 0 {
		p.offset = time.Duration(uint64(stream)%uint64(length.Microseconds())) * time.Microsecond
	}
}

func (p *playback) gated() bool { return len(p.trace.Opportunities) > 0 }

func (p *playback) period() time.Duration { return p.trace.Opportunities[len(p.trace.Opportunities)-1] }

// next returns the number of the first opportunity, from a time on, that is not full.
func (p *playback) next(from time.Duration) int64 {
	// The last opportunity of one round falls on the start of the next.
	round := max(0, from+p.offset-1) / p.period()
	i, _ := slices.BinarySearch(p.trace.Opportunities, from+p.offset-round*p.period())
	return max(p.open, int64(round)*int64(len(p.trace.Opportunities))+int64(i))
}

// timeOf returns when an opportunity comes, but no time before now or beyond the longest hold.
func (p *playback) timeOf(opportunity int64, now time.Duration) time.Duration {
	perRound, latest := int64(len(p.trace.Opportunities)), now+longestHold
	round := time.Duration(opportunity / perRound)
	if round > (latest+p.offset)/p.period() {
		return latest
	}
	return min(max(now, round*p.period()+p.trace.Opportunities[opportunity%perRound]-p.offset), latest)
}

func (p *playback) opens(from time.Duration) time.Duration {
	if !p.gated() {
		return from
	}
	return p.timeOf(p.next(from), from)
}

func (p *playback) accepts(from time.Duration) time.Duration {
	switch {
	case !p.gated(), p.trace.OnePacketEach:
		return p.opens(from)
	case p.open == 0:
		return from
	}
	return p.timeOf(p.open-1, from)
}

// book finds room for a packet, and returns when its last byte leaves.
func (p *playback) book(now time.Duration, bytes int) time.Duration {
	if !p.gated() {
		return now
	}
	if p.trace.OnePacketEach {
		bytes = OpportunityBytes
	}
	if next := p.next(now); next > p.open {
		p.open, p.booked = next, 0
	}
	total := p.booked + bytes
	last := p.open + int64(max(0, total-1)/OpportunityBytes)
	p.open, p.booked = p.open+int64(total/OpportunityBytes), total%OpportunityBytes
	return p.timeOf(last, now)
}

// latency returns the trace's round trip at a time, which is negative for a loss, or else the one given.
func (p *playback) latency(now, otherwise time.Duration) time.Duration {
	if len(p.trace.RTTs) == 0 {
		return otherwise
	}
	return p.trace.RTTs[int64((now+p.offset)/p.trace.Step)%int64(len(p.trace.RTTs))]
}
