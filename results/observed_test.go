package results_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
)

func within(t *testing.T, what string, got results.Number, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Cushny and Peebles's hours of sleep gained under two drugs, as in Student's paper of 1908.
func TestPairedTOnStudentsOwnData(t *testing.T) {
	differences := floats.SubTo(make([]float64, 10),
		[]float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}, []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2})
	test, observed := results.PairedT(differences), results.Observe(differences)
	within(t, "t", test.Statistic, 4.0621, 5e-5)
	within(t, "p", test.P, 0.002833, 5e-7)
	within(t, "d", test.Effect, 1.2846, 5e-5)
	within(t, "the interval's foot", observed.Mean-observed.CI95, 0.7001142, 5e-8)
	within(t, "its top", observed.Mean+observed.CI95, 2.4598858, 5e-8)
}

// Depression scores at two visits: Hollander and Wolfe, Nonparametric Statistical Methods, page 29.
func TestSignedRankOnATextbookExample(t *testing.T) {
	test := results.SignedRank(floats.SubTo(make([]float64, 9),
		[]float64{1.83, 0.50, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.30}, []float64{0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.06, 3.14, 1.29}))
	within(t, "W+", test.Statistic, 40, 0)
	within(t, "p", test.P, 0.0390625, 1e-15)
	within(t, "r", test.Effect, 35.0/45, 1e-15)
}

func ratingChanges(random *rand.Rand, n int) []float64 {
	changes := make([]float64, n)
	for i := range changes {
		changes[i] = float64(random.IntN(5) - random.IntN(5))
	}
	return changes
}

func TestSignedRankWithTiesCountsEveryChoiceOfSigns(t *testing.T) {
	for seed := range uint64(20) {
		changes := ratingChanges(rand.New(rand.NewPCG(seed, 0)), 10)
		test, asExtreme := results.SignedRank(changes), 0
		for signs := range 1 << len(changes) {
			flipped := slices.Clone(changes)
			for i := range flipped {
				flipped[i] *= float64(1 - 2*(signs>>i&1))
			}
			if math.Abs(float64(results.SignedRank(flipped).Effect)) >= math.Abs(float64(test.Effect)) {
				asExtreme++
			}
		}
		within(t, fmt.Sprint("p of ", changes), test.P, float64(asExtreme)/1024, 1e-12)
	}
}

// With all sizes equal, it is the sign test, whose exact p for 170 of 300 is 0.02418.
func TestSignedRankOfManyIsNearTheExactValue(t *testing.T) {
	changes := append(slices.Repeat([]float64{1}, 170), slices.Repeat([]float64{-1}, 130)...)
	within(t, "p", results.SignedRank(changes).P, 0.02418, 0.0002)
}

func TestTestsWithNothingToGoOn(t *testing.T) {
	for _, run := range []func([]float64) results.Test{results.PairedT, results.SignedRank} {
		if none, one, tied := run(nil), run([]float64{3}), run([]float64{0, 0, 0}); none.P.Defined() || one.P.Defined() || tied.P != 1 || tied.Effect.Defined() {
			t.Errorf("got %v, %v and %v", none, one, tied)
		}
	}
	if same := results.PairedT([]float64{0.1, 0.1, 0.1}); same.P.Defined() || results.Observe([]float64{4, 4, 4}).CI95.Defined() {
		t.Errorf("three equal differences give %v", same)
	}
}

func TestHolmCorrected(t *testing.T) {
	got := results.HolmCorrected([]results.Number{0.01, 0.04, 0.03, 0.005})
	for i, want := range []float64{0.03, 0.06, 0.06, 0.02} {
		within(t, "p", got[i], want, 1e-15)
	}
}

func TestALargeOffsetCostsNoDigits(t *testing.T) {
	within(t, "the deviation", results.Observe([]float64{1e15 + 4, 1e15 + 7, 1e15 + 13, 1e15 + 16}).SD, math.Sqrt(30), 1e-14)
}

// smLs builds one of the sets SmLs01 to SmLs09 of NIST's Statistical Reference Datasets, which are made by a formula. Each of
// nine groups has its centre, and then a tenth below and a tenth above in turn. The whole part is what makes a set hard.
func smLs(whole float64, replicates int) (groups [][]float64) {
	for _, centre := range []float64{4, 3, 5, 3, 5, 3, 5, 3, 5} {
		tenths := append([]float64{centre}, slices.Repeat([]float64{centre - 1, centre + 1}, replicates/2)...)
		groups = append(groups, lists.Each(tenths, func(tenth float64) float64 { return (10*whole + tenth) / 10 }))
	}
	return groups
}

// A float64 holds a tenth beside a million to 9 digits, and beside a million million to 3, which bounds what any method can give.
func TestAgainstNIST(t *testing.T) {
	const certifiedSD = 0.1
	set := 0
	for _, level := range []struct{ whole, tolerance float64 }{{1, 1e-13}, {1e6, 1e-8}, {1e12, 1e-3}} {
		for _, certified := range []struct {
			replicates int
			f          float64
		}{{21, 21}, {201, 201}, {2001, 2001}} {
			set++
			var means []float64
			var variance results.Number
			for _, group := range smLs(level.whole, certified.replicates) {
				observed := results.Observe(group)
				means, variance = append(means, float64(observed.Mean)), variance+observed.SD*observed.SD/9
			}
			between := results.Observe(means).SD
			f, sd := results.Number(certified.replicates)*between*between/variance, results.Number(math.Sqrt(float64(variance)))
			t.Logf("SmLs0%d: F = %.15g, and the residual deviation is %.15g", set, f, sd)
			within(t, fmt.Sprintf("F of SmLs0%d", set), f, certified.f, level.tolerance*certified.f)
			within(t, "its residual deviation", sd, certifiedSD, level.tolerance*certifiedSD)
		}
	}
}
