package link

import (
	"iter"
	"math"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
)

// A flow is a FlowConfig in integer units.
type flow struct {
	id                uplink.Flow
	size, largest     int
	interval, spacing time.Duration
	random            bool
	burst             int
	worth             uplink.Curve
}

func flowOf(id uplink.Flow, c FlowConfig) flow {
	return flow{
		id: id, size: c.SizeBytes, largest: c.LargestBytes(), interval: numeric.FromMillis(c.IntervalMS), spacing: numeric.FromMillis(c.BurstSpacingMS),
		random: c.Random, burst: max(1, c.BurstCount), worth: c.Curve(),
	}
}

// A source makes one flow's messages, at times and of sizes that depend only on the seed.
type source struct {
	stream chance.Stream
	due    time.Duration
	// made counts its messages, and inBurst those of the present burst.
	made, inBurst int
}

// newSource starts a link's i-th background flow.
func newSource(f *flow, i int, now time.Duration, seed uint64) source {
	stream, micros := chance.Stream(seed).OfLink(1+i), f.interval.Microseconds()
	first := time.Duration(uint64(stream)%uint64(micros)) * time.Microsecond
	if f.random {
		first = stream.Wait(0, float64(micros))
	}
	return source{stream: stream, due: now + first}
}

// next returns the message that is due, as a key that decides its fate and a size, and moves on to the one after.
func (s *source) next(f *flow) (key chance.Stream, size int) {
	s.made++
	key, size = s.stream.Sub(math.MaxUint32+uint64(s.made)), f.size
	if f.largest > f.size {
		draw, _ := key.Pair(math.MaxUint32)
		size = int(draw.In(chance.Range(int64(f.size), int64(f.largest))))
	}
	if s.inBurst++; s.inBurst < f.burst {
		s.due += f.spacing
		return key, size
	}
	s.inBurst = 0
	if f.random {
		s.due += s.stream.Wait(uint64(s.made), float64(f.interval.Microseconds()))
	} else {
		s.due += f.interval
	}
	return key, size
}

// A Message is one that a flow makes. Flow is an index of the flows.
type Message struct {
	At         time.Duration
	Flow, Size int
}

// MessagesOf yields, in order and without end, the messages that some checked flows make in a simulated game of that seed and number.
func MessagesOf(flows []FlowConfig, seed uint64, game int) iter.Seq[Message] {
	return func(yield func(Message) bool) {
		spec := NewSpec(DefaultConfig(), 0, flows)
		var b background
		for b.start(spec.flows, 0, uint64(chance.OfGame(seed, game))); len(flows) > 0; b.findNext() {
			_, size := b.sources[b.next].next(&spec.flows[b.next])
			if !yield(Message{b.due, b.next, size}) {
				return
			}
		}
	}
}
