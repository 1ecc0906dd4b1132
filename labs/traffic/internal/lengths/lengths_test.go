package lengths

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
)

func draw(t *rapid.T) Distribution {
	var counts Counts
	for _, length := range rapid.SliceOfN(rapid.IntRange(0, 300), 1, 20).Draw(t, "lengths") {
		counts.Add(length)
	}
	return counts.All().Shifted(rapid.IntRange(-50, 50).Draw(t, "shift"))
}

func TestASumIsEveryPairOfLengths(t *testing.T) {
	testkit.CheckProperty(t, 100, func(t *rapid.T) {
		a, b := draw(t), draw(t)
		weights := make([]float64, a.Max()+b.Max()-a.Min()-b.Min()+1)
		for x := a.Min(); x <= a.Max(); x++ {
			for y := b.Min(); y <= b.Max(); y++ {
				weights[x+y-a.Min()-b.Min()] += a.Share(x) * b.Share(y)
			}
		}
		if got, want := a.Plus(b), Of(a.Min()+b.Min(), weights); LargestGap(Term{got, 1}, Term{want, -1}) > 1e-12 || got.Min() != want.Min() || got.Max() != want.Max() {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestMeansAndVariancesAddUp(t *testing.T) {
	testkit.CheckProperty(t, 100, func(t *rapid.T) {
		d, draws, factor := draw(t), rapid.IntRange(0, 40).Draw(t, "draws"), rapid.Float64Range(0, 9).Draw(t, "factor")
		sum, n := d.Times(draws), float64(draws)
		if math.Abs(sum.Mean()-n*d.Mean()) > 1e-5 || math.Abs(sum.SD()-math.Sqrt(n)*d.SD()) > 1e-3 || math.Abs(d.Scaled(factor).Mean()-factor*d.Mean()) > 1e-8 {
			t.Fatalf("the sum has %v and %v, and the scaled one %v", sum.Mean(), sum.SD(), d.Scaled(factor).Mean())
		}
	})
}

func TestFigures(t *testing.T) {
	d := Counts{0, 0, 1, 0, 98, 1}.All()
	if d.Min() != 2 || d.Quantile(0.01) != 2 || d.Quantile(0.99) != 4 || d.Quantile(0.991) != 5 || d.ShareAbove(4) != 0.01 || d.ShareAbove(9) != 0 {
		t.Errorf("got %v", d)
	}
	if z := Exactly(0).PlusExponential(25); math.Abs(z.Mean()-25) > 1e-8 || math.Abs(z.ShareAbove(49)-math.Exp(-2)) > 0.006 || Exactly(0).PlusExponential(-3).Max() != 0 {
		t.Errorf("the exponential has a mean of %v", z.Mean())
	}
	if huge := Exactly(60_000).Times(500); huge.Min() != Ceiling {
		t.Errorf("got %v", huge)
	}
}
