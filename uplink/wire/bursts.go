package wire

import (
	"math"
	"time"

	"saucerhunt/internal/chance"
)

// bursts is Gilbert's two-state model in continuous time: spells of no loss and
// of total loss take turns, each of exponential length. Counting in time and
// not in packets makes it the same for every sender.
type bursts struct {
	stream            chance.Stream
	meanCalm, meanBad float64 // in microseconds
	spell             uint64
	bad               bool
	ends              time.Duration
}

func (b *bursts) start(share float64, mean time.Duration, stream chance.Stream) {
	*b = bursts{ends: math.MaxInt64}
	if share <= 0 || mean <= 0 {
		return
	}
	b.stream, b.meanBad = stream, float64(mean.Microseconds())
	b.meanCalm = b.meanBad * (1 - share) / share
	// A spell has no memory, so the one under way at time 0 is as long as any other.
	draw, _ := stream.Pair(0)
	b.bad, b.ends = float64(draw) >= share*(1<<32), 0
	b.turn()
}

func (b *bursts) turn() {
	b.bad, b.spell = !b.bad, b.spell+1
	mean := b.meanCalm
	if b.bad {
		mean = b.meanBad
	}
	b.ends += b.stream.Wait(b.spell, mean)
}

func (b *bursts) at(now time.Duration) bool {
	for now >= b.ends {
		b.turn()
	}
	return b.bad
}
