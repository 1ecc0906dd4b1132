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
	*flow
	stream chance.Stream
	due    time.Duration
	// made counts its messages, and inBurst those of the present burst.
	made    int32
	inBurst int
	// places has, on a link with repeats, each message's place in its flow's Ages, from 1, once it has arrived.
	places []int32
}

// newSource starts a link's i-th background flow.
func newSource(f *flow, i int, now time.Duration, seed uint64) source {
	stream, micros := chance.Stream(seed).OfLink(1+i), f.interval.Microseconds()
	first := time.Duration(uint64(stream)%uint64(micros)) * time.Microsecond
	if f.random {
		first = stream.Wait(0, float64(micros))
	}
	return source{flow: f, stream: stream, due: now + first}
}

// advance makes the message that is due, and moves on to the one after.
func (s *source) advance() {
	s.made++
	s.inBurst++
	switch {
	case s.inBurst < s.burst:
		s.due += s.spacing
	case s.random:
		s.due, s.inBurst = s.due+s.stream.Wait(uint64(s.made), float64(s.interval.Microseconds())), 0
	default:
		s.due, s.inBurst = s.due+s.interval, 0
	}
}

// keyOf returns what decides a message's size and fate.
func (s *source) keyOf(number int32) chance.Stream {
	return s.stream.Sub(math.MaxUint32 + uint64(number))
}

func (s *source) sizeOf(number int32) int {
	if s.largest == s.size {
		return s.size
	}
	return s.drawSize(number)
}

func (s *source) drawSize(number int32) int {
	draw, _ := s.keyOf(number).Pair(math.MaxUint32)
	return int(draw.In(chance.Range(int64(s.size), int64(s.largest))))
}

// placeOf returns a message's place in its flow's Ages. One that has none is given the next.
func (s *source) placeOf(number int32, next int) int {
	for len(s.places) <= int(number) {
		s.places = append(s.places, 0)
	}
	if s.places[number] == 0 {
		s.places[number] = int32(next) + 1
	}
	return int(s.places[number]) - 1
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
			source := &b.sources[b.next]
			if source.advance(); !yield(Message{b.due, b.next, source.sizeOf(source.made)}) {
				return
			}
		}
	}
}
