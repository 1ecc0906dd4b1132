// Package chance provides counter-based random streams. A draw depends only on
// its stream and its index, never on earlier draws, so work can be skipped,
// reordered or shared without changing a game.
package chance

import (
	"math"
	"math/bits"
	"time"

	"saucerhunt/internal/numeric"
)

// A Stream is an endless sequence of random numbers: SplitMix64, read by index.
type Stream uint64

// A Purpose keeps the streams of one saucer apart.
type Purpose uint64

// These values decide every game: add to the end and never renumber.
const (
	Flight Purpose = iota
	FiringOrder
	SpeedError
	TimingError
	AimError
	Bot
)

// OfGame returns the root of all chance in one game.
func OfGame(seed uint64, game int) Stream {
	return Stream(seed).Sub(0).Sub(uint64(game))
}

// OfSaucer returns a game's stream for one purpose and saucer.
func (s Stream) OfSaucer(saucer int, purpose Purpose) Stream {
	return s.Sub(uint64(saucer)).Sub(uint64(purpose))
}

// OfShot returns a game's stream for one copy of the command that fires a weapon, one of 256, at a saucer.
func (s Stream) OfShot(saucer, weapon, repeat int) Stream {
	return s.Sub(1<<62 | uint64(saucer)<<16 | uint64(repeat)<<8 | uint64(weapon))
}

// OfLink returns a game's stream for what belongs to no saucer: part 0 is the wire, and each background flow has one after it.
func (s Stream) OfLink(part int) Stream { return s.Sub(math.MaxUint64 - 1).Sub(uint64(part)) }

// Sub returns the i-th independent stream below s.
func (s Stream) Sub(i uint64) Stream { return Stream(s.at(i)) }

// Pair returns the stream's i-th draw as two independent halves.
func (s Stream) Pair(i uint64) (Fraction, Fraction) {
	draw := s.at(i)
	return Fraction(draw >> 32), Fraction(draw)
}

func (s Stream) at(i uint64) uint64 {
	z := uint64(s) + (i+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// A Fraction is uniform in [0, 1), in units of 2⁻³².
type Fraction uint32

// A Span is a run of integers to draw from.
type Span struct {
	low  int64
	size uint64
}

// Range returns the integers from low to high, both included: fewer than 2³² of them.
func Range(low, high int64) Span { return Span{low, uint64(high - low + 1)} }

// In maps f to one of the span's integers.
func (f Fraction) In(span Span) int64 { return span.low + int64(uint64(f)*span.size>>32) }

// Normal returns the stream's i-th draw with mean 0 and that standard deviation,
// which must be under 2²⁶, rounded to a whole number. It counts 48 coin tosses and
// smooths the count with two uniform draws: integers only, and within 0.0012 of
// the normal distribution function everywhere.
func (s Stream) Normal(i uint64, deviation int64) int64 {
	const (
		mean = 24<<8 + 255
		// perDeviation is 2³² over the sum's standard deviation, which is 256 × √(12 + 1/6).
		perDeviation = 4_809_879
	)
	draw := s.at(i)
	sum := int64(bits.OnesCount64(draw>>16)<<8) + int64(draw>>8&0xff) + int64(draw&0xff)
	return ((sum-mean)*perDeviation*deviation + 1<<31) >> 32
}

// Wait returns the stream's i-th draw as an exponential time with that mean in
// microseconds. It is from a microsecond to a year.
func (s Stream) Wait(i uint64, meanMicros float64) time.Duration {
	const year = 365 * 24 * 3600e6
	draw, _ := s.Pair(i)
	micros := -meanMicros * numeric.Log((float64(draw)+0.5)/(1<<32))
	return time.Duration(math.Round(min(max(micros, 1), year))) * time.Microsecond
}

// Seeds is how many a game's seed is drawn from when no player may guess it. Any JSON reader keeps 53 bits.
const Seeds = 1 << 53
