package results

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
)

func near(t rapid.TB, what string, got Number, want, tolerance float64) {
	t.Helper()
	if within := math.Abs(float64(got)-want) <= tolerance; !within {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func sampleOf(values ...int64) *Sample {
	var sample Sample
	for _, value := range values {
		sample.Add(value)
	}
	return &sample
}

func TestStudentsSleepData(t *testing.T) {
	// The paired differences of Student (1908), in tenths of an hour.
	sample := sampleOf(12, 24, 13, 13, 0, 10, 18, 8, 46, 14)
	near(t, "mean", sample.Mean().Mean, 15.8, 1e-12)
	near(t, "interval", sample.Mean().CI95, 8.798858, 1e-6)
	near(t, "p", sample.P(), 0.002833, 1e-6)
}

func TestHalfWidthAtEverySampleSize(t *testing.T) {
	for n, want := range map[int64]float64{2: 12.706205, 31: 2.042272, 1e6: 1.959966, 1e9: 1.959964} {
		near(t, "quantile", halfWidth(1, n), want, 1e-6)
	}
}

func TestSamplesTooPoorForATest(t *testing.T) {
	if empty := sampleOf().Mean(); empty.Mean.Defined() || empty.CI95.Defined() {
		t.Errorf("no observations gave %v", empty)
	}
	if one := sampleOf(4); one.Mean().Mean != 4 || one.Mean().CI95.Defined() || one.P().Defined() {
		t.Errorf("one observation gave %v, p %v", one.Mean(), one.P())
	}
	if zeros, fives := sampleOf(0, 0).P(), sampleOf(5, 5).P(); zeros != 1 || fives.Defined() {
		t.Errorf("p is %v for zeros and %v for fives, want 1 and undefined", zeros, fives)
	}
}

func TestASteadyDifferenceIsCertain(t *testing.T) {
	if p := sampleOf(slices.Repeat([]int64{5}, FewestEvents)...).P(); p != 0 {
		t.Errorf("p = %v, want 0", p)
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

func TestRatioIsTheDeltaMethodInAnyGrouping(t *testing.T) {
	testkit.CheckProperty(t, 200, func(t *rapid.T) {
		n := rapid.IntRange(2, 40).Draw(t, "games")
		var parts [2]Ratio
		tops, bottoms := make([]float64, n), make([]float64, n)
		for i := range n {
			top, bottom := rapid.Int64Range(-50, 50).Draw(t, "top"), rapid.Int64Range(1, 50).Draw(t, "bottom")
			parts[rapid.IntRange(0, 1).Draw(t, "part")].Add(top, bottom)
			tops[i], bottoms[i] = float64(top), float64(bottom)
		}
		parts[0].Merge(parts[1])
		ratio := stat.Mean(tops, nil) / stat.Mean(bottoms, nil)
		residuals := make([]float64, n)
		for i := range n {
			residuals[i] = (tops[i] - ratio*bottoms[i]) / stat.Mean(bottoms, nil)
		}
		got := parts[0].Estimate()
		near(t, "ratio", got.Mean, ratio, 1e-9)
		near(t, "interval", got.CI95, float64(halfWidth(stat.StdDev(residuals, nil)/math.Sqrt(float64(n)), int64(n))), 1e-9)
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
		got, p95 := halves[0].Milliseconds(), float64(micros[(len(micros)*95+99)/100-1])/1000
		near(t, "mean", got.Mean, total/float64(len(micros))/1000, 1e-6)
		near(t, "p95", got.P95, p95, p95/128)
		near(t, "max", got.Max, float64(slices.Max(micros))/1000, 0)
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
	if flat := FitLine([]Point{{0, 0.1}, {1, 0.1}, {2, 0.1}}); flat.Slope != 0 || flat.R.Defined() {
		t.Errorf("a flat line gave %+v", flat)
	}
	if none, one := FitLine(nil), FitLine([]Point{{1, 2}}); none.Slope.Defined() || one.Slope.Defined() {
		t.Errorf("no points gave %+v and one gave %+v", none, one)
	}
}

func TestUndefinedIsNullInJSON(t *testing.T) {
	data, err := json.Marshal(Estimate{Mean: 1.5, CI95: Number(math.Inf(1))})
	if want := `{"mean":1.5,"ci95":null}`; err != nil || string(data) != want {
		t.Fatalf("got %s, %v; want %s", data, err, want)
	}
	var back Estimate
	if err := json.Unmarshal(data, &back); err != nil || back.Mean != 1.5 || back.CI95.Defined() {
		t.Errorf("read back %v, %v", back, err)
	}
}
