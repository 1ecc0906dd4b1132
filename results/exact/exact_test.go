package exact

import (
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"saucerhunt/internal/numeric"
	"saucerhunt/internal/testkit"
)

func near(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if within := math.Abs(got-want) <= tolerance; !within {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestSumsAreExactBeyond64Bits(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		var got sum
		want := new(big.Int)
		for range 20 {
			x, y := rapid.Int64Range(-1e18, 1e18).Draw(t, "x"), rapid.Int64Range(-1e18, 1e18).Draw(t, "y")
			got.addProduct(x, y)
			got.addInt(x)
			want.Add(want, product(big.NewInt(x), big.NewInt(y+1)))
		}
		if got.big().Cmp(want) != 0 {
			t.Fatalf("sum is %v, want %v", got.big(), want)
		}
	})
}

func TestDurationsAgreeWithSorting(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		micros := rapid.SliceOfN(rapid.Int64Range(0, 4e9), 1, 200).Draw(t, "durations")
		var halves [2]Durations
		halves[0].Add(time.Hour)
		halves[0].Reset()
		total := 0.0
		for i, n := range micros {
			halves[i%2].Add(time.Duration(n) * time.Microsecond)
			total += float64(n)
		}
		halves[0].Merge(halves[1])
		slices.Sort(micros)
		mean, gotP95, longest := halves[0].Milliseconds()
		p95 := float64(micros[(len(micros)*95+99)/100-1]) / 1000
		near(t, "mean", mean, total/float64(len(micros))/1000, 1e-6)
		near(t, "p95", gotP95, p95, p95/128)
		near(t, "max", longest, float64(slices.Max(micros))/1000, 0)
	})
}

func TestFitLineAgreesWithGonum(t *testing.T) {
	xs, ys := []float64{0, 1, 2, 3, 7}, []float64{9.5, 8.25, 8.5, 6, 1.125}
	var points []Point
	for i := range xs {
		points = append(points, Point{xs[i], ys[i]})
	}
	intercept, slope := stat.LinearRegression(xs, ys, nil, false)
	fit := FitLine(points)
	near(t, "slope", fit.Slope, slope, 1e-12)
	near(t, "intercept", fit.Intercept, intercept, 1e-12)
	near(t, "r", fit.R, stat.Correlation(xs, ys, nil), 1e-12)
}

func TestFitLineWithNothingToFit(t *testing.T) {
	if flat := FitLine([]Point{{0, 0.1}, {1, 0.1}, {2, 0.1}}); flat.Slope != 0 || numeric.IsFinite(flat.R) {
		t.Errorf("a flat line gave %+v", flat)
	}
	if none, one := FitLine(nil), FitLine([]Point{{1, 2}}); numeric.IsFinite(none.Slope) || numeric.IsFinite(one.Slope) {
		t.Errorf("no points gave %+v and one gave %+v", none, one)
	}
}
