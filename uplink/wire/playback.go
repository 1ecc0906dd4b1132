package wire

import (
	"slices"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink/trace"
)

// playback follows a trace from a random moment in it, round and round.
type playback struct {
	trace  *trace.Trace
	offset time.Duration
	unused int64 // the first opportunity not yet taken, counting through the rounds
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

// next returns the number of the first unused opportunity from a time on.
func (p *playback) next(from time.Duration) int64 {
	// The last opportunity of one round falls on the start of the next.
	round := max(0, from+p.offset-1) / p.period()
	i, _ := slices.BinarySearch(p.trace.Opportunities, from+p.offset-round*p.period())
	return max(p.unused, int64(round)*int64(len(p.trace.Opportunities))+int64(i))
}

func (p *playback) opens(from time.Duration) time.Duration {
	if !p.gated() {
		return from
	}
	next, perRound := p.next(from), int64(len(p.trace.Opportunities))
	return time.Duration(next/perRound)*p.period() + p.trace.Opportunities[next%perRound] - p.offset
}

// use sends a packet, and returns its latency, or false if the trace's probe was lost.
func (p *playback) use(now, latency time.Duration) (time.Duration, bool) {
	switch {
	case p.trace == nil:
	case p.gated():
		p.unused = p.next(now) + 1
	default:
		latency = p.trace.RTTs[int64((now+p.offset)/p.trace.Step)%int64(len(p.trace.RTTs))]
	}
	return latency, latency != trace.Lost
}
