package wire

import (
	"slices"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink/trace"
)

// OpportunityBytes is what one line of a Mahimahi trace carries. Small packets
// share it, a large one spans several, and what no packet is there to use is lost.
const OpportunityBytes = 1504

// longestHold is when a packet leaves at the latest, however slow the trace. It keeps sums of times from overflowing.
const longestHold = 24 * time.Hour

// playback follows a trace from a random moment in it, round and round.
type playback struct {
	trace  *trace.Trace
	offset time.Duration
	// open is the first opportunity that is not full, counting through the rounds, and booked is the bytes taken of it.
	open   int64
	booked int
}

func (p *playback) start(t *trace.Trace, stream chance.Stream) {
	if *p = (playback{trace: t}); t == nil {
		return
	}
	length := t.Step * time.Duration(len(t.RTTs))
	if t.Kind == trace.Mahimahi {
		length = p.period()
	}
	p.offset = time.Duration(uint64(stream)%uint64(length.Microseconds())) * time.Microsecond
}

func (p *playback) gated() bool { return p.trace != nil && p.trace.Kind == trace.Mahimahi }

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

// latency returns the trace's round trip at a time, which may be trace.Lost, or else the one given.
func (p *playback) latency(now, otherwise time.Duration) time.Duration {
	if p.trace == nil || p.gated() {
		return otherwise
	}
	return p.trace.RTTs[int64((now+p.offset)/p.trace.Step)%int64(len(p.trace.RTTs))]
}
