// Package lengths does arithmetic on distributions of packet lengths, which are whole bytes.
package lengths

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// Counts has the number of packets of each length, from 0.
type Counts []float64

// Add counts one packet.
func (c *Counts) Add(length int) {
	c.reach(length + 1)
	(*c)[length]++
}

// Merge adds all of another's packets.
func (c *Counts) Merge(other Counts) {
	c.reach(len(other))
	floats.Add((*c)[:len(other)], other)
}

func (c *Counts) reach(size int) {
	if size > len(*c) {
		*c = append(*c, make([]float64, size-len(*c))...)
	}
}

// Above returns the distribution of the packets that are longer than so many bytes.
func (c Counts) Above(length int) Distribution {
	low := min(length+1, len(c))
	return Of(low, slices.Clone(c[low:]))
}

// All returns the distribution of every packet.
func (c Counts) All() Distribution { return c.Above(-1) }

// Ceiling is twice the longest datagram. Whatever a sum puts beyond it is counted there.
const Ceiling = 1 << 17

// A Distribution gives each length its share. It never changes, and its zero value is Empty.
type Distribution struct {
	low    int
	shares []float64
}

// negligible is far below one packet's share of any capture, and above a Fourier transform's rounding.
const negligible = 1e-13

// Of returns the distribution with those weights from the length low on. It takes the slice over.
func Of(low int, weights []float64) Distribution {
	total := floats.Sum(weights)
	if !(total > 0) {
		return Distribution{}
	}
	for i, weight := range weights {
		weights[i] = weight / total
		if weights[i] < negligible {
			weights[i] = 0
		}
	}
	for weights[len(weights)-1] == 0 {
		weights = weights[:len(weights)-1]
	}
	first := slices.IndexFunc(weights, func(share float64) bool { return share > 0 })
	return Distribution{low + first, weights[first:]}
}

// Exactly returns the distribution of a constant.
func Exactly(length int) Distribution { return Distribution{length, []float64{1}} }

// Empty reports whether it is of no packets. Its figures are then NaN.
func (d Distribution) Empty() bool { return d.shares == nil }

// Min returns the least length that it has.
func (d Distribution) Min() int { return d.low }

// Max returns the greatest length that it has.
func (d Distribution) Max() int { return d.low + len(d.shares) - 1 }

// Share returns the share of the packets that have that length.
func (d Distribution) Share(length int) float64 {
	if length < d.Min() || length > d.Max() {
		return 0
	}
	return d.shares[length-d.low]
}

// ShareAbove returns the share of the packets that are longer than that.
func (d Distribution) ShareAbove(length int) float64 {
	return min(1, floats.Sum(d.shares[min(max(length+1-d.low, 0), len(d.shares)):]))
}

func (d Distribution) expect(f func(length float64) float64) float64 {
	if d.Empty() {
		return math.NaN()
	}
	var sum float64
	for i, share := range d.shares {
		sum += float64(share * f(float64(d.low+i)))
	}
	return sum
}

// Mean returns the mean length.
func (d Distribution) Mean() float64 { return d.expect(func(x float64) float64 { return x }) }

// SD returns the standard deviation.
func (d Distribution) SD() float64 {
	mean := d.Mean()
	return math.Sqrt(d.expect(func(x float64) float64 { return (x - mean) * (x - mean) }))
}

// Cumulative returns the share at or below each length from Min to Max.
func (d Distribution) Cumulative() []float64 {
	return floats.CumSum(make([]float64, len(d.shares)), d.shares)
}

// Quantile returns the least length with that share at or below it.
func (d Distribution) Quantile(share float64) int {
	i, _ := slices.BinarySearch(d.Cumulative(), share-1e-12)
	return min(d.low+i, d.Max())
}

// Shifted adds so many bytes to every length.
func (d Distribution) Shifted(by int) Distribution { return Distribution{d.low + by, d.shares} }

// Scaled multiplies every length by a factor that is not negative. A length that falls between two is shared by them, which keeps the mean.
func (d Distribution) Scaled(factor float64) Distribution {
	place := func(length int) float64 { return min(float64(length)*factor, Ceiling) }
	low := int(math.Floor(place(d.Min())))
	weights := make([]float64, int(math.Floor(place(d.Max())))-low+2)
	for i, share := range d.shares {
		whole, part := math.Modf(place(d.low+i) - float64(low))
		weights[int(whole)] += share * (1 - part)
		weights[int(whole)+1] += share * part
	}
	return Of(low, weights)
}

// Within moves every length beyond the bounds to the nearer of them.
func (d Distribution) Within(least, most int) Distribution {
	if d.Empty() || d.Min() >= least && d.Max() <= most {
		return d
	}
	place := func(length int) int { return min(max(length, least), most) }
	weights := make([]float64, place(d.Max())-place(d.Min())+1)
	for i, share := range d.shares {
		weights[place(d.low+i)-place(d.Min())] += share
	}
	return Of(place(d.Min()), weights)
}

// Plus returns the distribution of the sum of a draw from each: their convolution.
func (d Distribution) Plus(other Distribution) Distribution {
	if d.Empty() || other.Empty() {
		return Distribution{}
	}
	size := len(d.shares) + len(other.shares) - 1
	padded := 1 << bits.Len(uint(size))
	transform := fourier.NewFFT(padded)
	spectrum := func(shares []float64) []complex128 {
		return transform.Coefficients(nil, append(slices.Clone(shares), make([]float64, padded-len(shares))...))
	}
	product := spectrum(d.shares)
	cmplxs.Mul(product, spectrum(other.shares))
	return Of(d.low+other.low, transform.Sequence(nil, product)[:size]).Within(-Ceiling, Ceiling)
}

// PlusExponential adds a draw with that mean from the exponential distribution over whole bytes, which is the geometric. A negative mean adds nothing.
func (d Distribution) PlusExponential(mean float64) Distribution {
	ratio := max(mean, 0) / (max(mean, 0) + 1)
	var weights []float64
	for i, weight := 0, 0.0; (i < len(d.shares) || weight > negligible) && i < Ceiling; i++ {
		weight = float64(ratio*weight) + float64((1-ratio)*d.Share(d.low+i))
		weights = append(weights, weight)
	}
	return Of(d.low, weights)
}

// Times returns the distribution of the sum of so many draws.
func (d Distribution) Times(draws int) Distribution {
	switch {
	case draws == 0:
		return Exactly(0)
	case draws == 1:
		return d
	case draws%2 == 1:
		return d.Times(draws - 1).Plus(d)
	}
	half := d.Times(draws / 2)
	return half.Plus(half)
}

// A Term is a distribution and a weight.
type Term struct {
	Distribution
	Weight float64
}

// LargestGap returns the largest size that a weighted sum of distribution functions reaches.
// With weights of 1 and −1 it is the Kolmogorov–Smirnov distance.
func LargestGap(terms ...Term) float64 {
	low, high := math.MaxInt, math.MinInt
	for _, term := range terms {
		low, high = min(low, term.Min()), max(high, term.Max())
	}
	var sum, largest float64
	for length := low; length <= high; length++ {
		for _, term := range terms {
			sum += term.Weight * term.Share(length)
		}
		largest = max(largest, math.Abs(sum))
	}
	return largest
}
