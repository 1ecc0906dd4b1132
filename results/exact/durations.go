package exact

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strings"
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
	micros := uint64(duration) / uint64(time.Microsecond)
	d.bucketOf(micros).merge(bucket{count: 1, largest: micros})
	d.total.addInt(int64(micros))
}

func (d *Durations) bucketOf(micros uint64) *bucket {
	const keptBits = 8
	shift := max(0, bits.Len64(micros)-keptBits)
	i := shift<<(keptBits-1) + int(micros>>shift)
	if i >= len(d.buckets) {
		d.grow(i + 1)
	}
	return &d.buckets[i]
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
	return quotient(d.total.big(), big.NewInt(d.count()*1000)), d.PercentileMS(95), d.PercentileMS(100)
}

// PercentileMS returns the least duration that so many percent do not exceed.
func (d *Durations) PercentileMS(percent int64) float64 {
	count, seen := d.count(), int64(0)
	for _, b := range d.buckets {
		if seen += b.count; b.count > 0 && seen*100 >= count*percent {
			return float64(b.largest) / 1000
		}
	}
	return math.NaN()
}

func (d *Durations) count() (count int64) {
	for _, b := range d.buckets {
		count += b.count
	}
	return count
}

// IsZero reports whether it is empty.
func (d Durations) IsZero() bool { return len(d.buckets) == 0 }

// MarshalText writes the total, and then each used bucket as its count and its largest member. It is a stored format.
func (d Durations) MarshalText() ([]byte, error) {
	text := d.total.big().Append(nil, 10)
	for _, b := range d.buckets {
		if b.count > 0 {
			text = fmt.Appendf(text, " %dx%d", b.count, b.largest)
		}
	}
	return text, nil
}

// UnmarshalText reads what MarshalText wrote.
func (d *Durations) UnmarshalText(text []byte) error {
	total, rest, _ := strings.Cut(string(text), " ")
	d.Reset()
	if !d.total.set(total) {
		return fmt.Errorf("%.40q is no sum of durations", total)
	}
	for field := range strings.FieldsSeq(rest) {
		var b bucket
		if _, err := fmt.Sscanf(field, "%dx%d", &b.count, &b.largest); err != nil || b.count < 1 {
			return fmt.Errorf("%.40q is no count of durations", field)
		}
		d.bucketOf(b.largest).merge(b)
	}
	return nil
}

func (d *Durations) grow(size int) {
	d.buckets = append(d.buckets, make([]bucket, size-len(d.buckets))...)
}

func (b *bucket) merge(other bucket) {
	b.count += other.count
	b.largest = max(b.largest, other.largest)
}
