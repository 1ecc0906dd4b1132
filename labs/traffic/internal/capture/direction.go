package capture

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"saucerhunt/labs/traffic/internal/lengths"
)

// A Direction is the packets that go one way, of one client or of all.
type Direction struct {
	Packets           int
	Bytes             int64
	Shortest, Longest int
	// Gaps are within each client's flow, and leave out the silences that add up to Paused.
	Gaps   Gaps
	Paused time.Duration
}

const longestGap = 2 * time.Second

func (d *Direction) add(length int, gap time.Duration) {
	if d.Packets == 0 {
		d.Shortest = length
	}
	d.Packets++
	d.Bytes += int64(length)
	d.Shortest = min(d.Shortest, length)
	d.Longest = max(d.Longest, length)
	if gap > longestGap {
		d.Paused += gap
	} else if gap >= 0 {
		d.Gaps.add(gap)
	}
}

// MeanBytes returns the mean size of the UDP payload.
func (d *Direction) MeanBytes() float64 { return float64(d.Bytes) / float64(d.Packets) }

// PerSecond returns the packet rate of one client.
func (d *Direction) PerSecond() float64 { return 1000 / d.Gaps.MeanMS() }

// ActivePerSecond returns the packet rate during play. If the sender keeps a steady clock but often skips ticks, as when idle,
// that is the clock's rate. Otherwise it is PerSecond.
func (d *Direction) ActivePerSecond() float64 {
	median := d.Gaps.QuantileMS(0.5)
	if steady := d.Gaps.QuantileMS(0.7)-d.Gaps.QuantileMS(0.1) < median/4; steady && d.Gaps.MeanMS() > 1.1*median {
		return 1000 / median
	}
	return d.PerSecond()
}

// Pooled is a direction over all clients.
type Pooled struct {
	Direction
	// Blocks has the lengths in each of some equal stretches of time.
	Blocks []lengths.Counts
}

// Lengths returns the packet lengths of all the blocks together.
func (p *Pooled) Lengths() (all lengths.Counts) {
	for _, block := range p.Blocks {
		all.Merge(block)
	}
	return all
}

// mostGaps is how many gaps a direction keeps. Beyond that it keeps a seeded reservoir sample, from which its quantiles come.
const mostGaps = 200_000

// Gaps are the times between packets.
type Gaps struct {
	ms moments
	// dropped is the share of the packets that the capture missed, each of which joined two gaps into one.
	dropped float64
	// blurred means that those gaps cannot be told from the others, so no quantile is known.
	blurred bool
	// sample is sorted once the capture has been read.
	sample []time.Duration
	room   int
	random rand.PCG
}

func (g *Gaps) add(gap time.Duration) {
	g.ms.add(gap.Seconds() * 1000)
	if len(g.sample) < g.room {
		g.sample = append(g.sample, gap)
	} else if i := g.random.Uint64() % uint64(g.ms.count); i < uint64(g.room) {
		g.sample[i] = gap
	}
}

func (g *Gaps) sort() { slices.Sort(g.sample) }

// MeanMS allows for dropped packets. It is NaN if there are no gaps, as are the other figures.
func (g *Gaps) MeanMS() float64 { return g.ms.mean() * (1 - g.dropped) }

// Variation is the gaps' coefficient of variation: 0 for a steady clock, and 1 for packets that come at random.
// Dropping a share p of packets at random turns its square u into p + (1 − p)u, which this undoes.
func (g *Gaps) Variation() float64 {
	seen := g.ms.stdDev() / g.ms.mean()
	return math.Sqrt(max(0, seen*seen-g.dropped) / (1 - g.dropped))
}

// QuantileMS interpolates between the two nearest gaps.
func (g *Gaps) QuantileMS(share float64) float64 {
	if len(g.sample) == 0 || g.blurred {
		return math.NaN()
	}
	place := share * float64(len(g.sample)-1)
	below, above := g.sample[int(place)], g.sample[int(math.Ceil(place))]
	return (float64(below) + float64(above-below)*(place-math.Floor(place))) / float64(time.Millisecond)
}

// Sample returns some or all of them, in order of size, and with the right mean even if they are blurred. The caller must not change it.
func (g *Gaps) Sample() []time.Duration { return g.sample }
