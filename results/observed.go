package results

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Observed summarizes a sample of independent observations, such as one for each participant of a study.
type Observed struct {
	N int
	Estimate
	SD Number
}

// Observe returns the mean, with Student's interval, and the standard deviation.
// A few values that happen to be equal do not show that all are, and get no interval.
func Observe(xs []float64) Observed {
	o := moments(xs)
	if o.SD != 0 || o.N >= FewestEvents {
		o.CI95 = halfWidth(o.standardError(), int64(o.N))
	}
	return o
}

func moments(xs []float64) Observed {
	o := Observed{N: len(xs), Estimate: Estimate{Undefined(), Undefined()}, SD: Undefined()}
	if len(xs) == 0 {
		return o
	}
	// From the first, so that a large offset costs no digits, and equal values have no spread at all.
	offsets := make([]float64, len(xs))
	for i, x := range xs {
		offsets[i] = x - xs[0]
	}
	mean, sd := stat.MeanStdDev(offsets, nil)
	o.Mean, o.SD = Number(xs[0]+mean), Number(sd)
	return o
}

func (o Observed) standardError() float64 { return float64(o.SD) / math.Sqrt(float64(o.N)) }

// A Test is a two-tailed test that paired differences are centred on 0.
type Test struct {
	Statistic, P Number
	// Effect is its size, in a unit that suits the test.
	Effect Number
}

// PairedT is the paired t-test. Its statistic is t, and its effect is Cohen's d of the differences.
func PairedT(differences []float64) Test {
	o := moments(differences)
	return Test{
		Statistic: o.Mean / Number(o.standardError()), Effect: o.Mean / o.SD,
		P: studentsP(float64(o.Mean), o.standardError(), int64(o.N)),
	}
}

// MostExactRanks is the most differences, other than 0, for which SignedRank's P is exact.
const MostExactRanks = 200

// SignedRank is Wilcoxon's test. Zeros are left out, and equal sizes share their mean rank. Its statistic
// is the sum of the ranks of the positive differences, and its effect is the rank-biserial correlation.
func SignedRank(differences []float64) Test {
	if len(differences) < 2 {
		return Test{Undefined(), Undefined(), Undefined()}
	}
	ranks, positive := doubledRanks(differences)
	total := len(ranks) * (len(ranks) + 1)
	test := Test{Statistic: Number(positive) / 2, Effect: Number(2*positive-total) / Number(total)}
	tail := min(positive, total-positive)
	if len(ranks) <= MostExactRanks {
		test.P = Number(min(1, 2*chanceOfAtMost(tail, ranks)))
		return test
	}
	// The sum moves in steps of the ranks' common divisor, which ties can make large.
	variance, step := 0.0, new(big.Int)
	for _, rank := range ranks {
		variance += float64(rank) * float64(rank) / 4
		step.GCD(nil, nil, step, big.NewInt(int64(rank)))
	}
	// This is the normal approximation, with a continuity correction of half a step.
	z := (float64(tail) + float64(step.Int64()-int64(total))/2) / math.Sqrt(variance)
	test.P = Number(min(1, 2*distuv.UnitNormal.CDF(z)))
	return test
}

// doubledRanks returns twice each rank, which is whole, and the sum of those of the positive differences.
func doubledRanks(differences []float64) (ranks []int, positive int) {
	// Means of ratings that are equal may differ in their last bits.
	size := func(x float64) float64 { return math.Round(math.Abs(x) * 1e9) }
	sorted := slices.DeleteFunc(slices.Clone(differences), func(x float64) bool { return size(x) == 0 })
	slices.SortFunc(sorted, func(a, b float64) int { return cmp.Compare(size(a), size(b)) })
	for first := 0; first < len(sorted); first = len(ranks) {
		end := first
		for end < len(sorted) && size(sorted[end]) == size(sorted[first]) {
			end++
		}
		for _, x := range sorted[first:end] {
			ranks = append(ranks, first+1+end)
			if x > 0 {
				positive += first + 1 + end
			}
		}
	}
	return ranks, positive
}

// chanceOfAtMost returns the null probability that the positive ranks sum to at most the limit, when each is positive with probability ½.
func chanceOfAtMost(limit int, ranks []int) float64 {
	chances := make([]float64, limit+1)
	chances[0] = 1
	for _, rank := range ranks {
		for sum := limit; sum >= 0; sum-- {
			chances[sum] /= 2
			if sum >= rank {
				chances[sum] += chances[sum-rank] / 2
			}
		}
	}
	var chance float64
	for _, c := range chances {
		chance += c
	}
	return chance
}
