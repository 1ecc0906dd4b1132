package exact

import (
	"math"
	"math/big"
	"math/bits"
	"time"
)

// Durations summarizes any number of durations, to the microsecond, in bounded
// memory. The zero value is empty.
//
// Its buckets are under 1% wide and each remembers its largest member. So a
// percentile is always a duration that occurred, and is exact when distinct
// durations lie further apart, as whole numbers of ticks do.
type Durations struct {
	total   sum
	buckets []bucket
}

type bucket struct {
	count   int64
	largest uint64
}

// Add records a duration, which must not be negative.
func (d *Durations) Add(duration time.Duration) {
	const keptBits = 8
	micros := uint64(duration) / uint64(time.Microsecond)
	shift := max(0, bits.Len64(micros)-keptBits)
	i := shift<<(keptBits-1) + int(micros>>shift)
	if i >= len(d.buckets) {
		d.grow(i + 1)
	}
	d.buckets[i].merge(bucket{count: 1, largest: micros})
	d.total.addInt(int64(micros))
}

// Merge adds all of another summary's durations.
func (d *Durations) Merge(other Durations) {
	if len(other.buckets) > len(d.buckets) {
		d.grow(len(other.buckets))
	}
	for i, b := range other.buckets {
		d.buckets[i].merge(b)
	}
	d.total.add(other.total)
}

// Reset empties the summary and keeps its memory.
func (d *Durations) Reset() { *d = Durations{buckets: d.buckets[:0]} }

// Milliseconds returns the mean, the 95th percentile and the maximum.
func (d *Durations) Milliseconds() (mean, p95, longest float64) {
	var count int64
	for _, b := range d.buckets {
		count += b.count
	}
	mean, p95, longest = quotient(d.total.big(), big.NewInt(count*1000)), math.NaN(), math.NaN()
	var seen int64
	for _, b := range d.buckets {
		if b.count == 0 {
			continue
		}
		longest = float64(b.largest) / 1000
		if seen*100 < count*95 {
			p95 = longest
		}
		seen += b.count
	}
	return mean, p95, longest
}

func (d *Durations) grow(size int) {
	d.buckets = append(d.buckets, make([]bucket, size-len(d.buckets))...)
}

func (b *bucket) merge(other bucket) {
	b.count += other.count
	b.largest = max(b.largest, other.largest)
}
