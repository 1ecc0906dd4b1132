package results

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
	"saucerhunt/results/exact"
)

func near(t rapid.TB, what string, got Number, want, tolerance float64) {
	t.Helper()
	if within := math.Abs(float64(got)-want) <= tolerance; !within {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func sampleOf(values ...int64) exact.Sample {
	var sample exact.Sample
	for _, value := range values {
		sample.Add(value)
	}
	return sample
}

func pOf(s exact.Sample) Number { return studentsP(s.Mean(), s.StandardError(), s.Count()) }

func TestStudentsSleepData(t *testing.T) {
	// The paired differences of Student (1908), in tenths of an hour.
	sample := sampleOf(12, 24, 13, 13, 0, 10, 18, 8, 46, 14)
	near(t, "mean", MeanOf(sample).Mean, 15.8, 1e-12)
	near(t, "interval", MeanOf(sample).CI95, 8.798858, 1e-6)
	near(t, "p", pOf(sample), 0.002833, 1e-6)
}

func TestHalfWidthAtEverySampleSize(t *testing.T) {
	for n, want := range map[int64]float64{2: 12.706205, 31: 2.042272, 1e6: 1.959966, 1e9: 1.959964} {
		near(t, "quantile", halfWidth(1, n), want, 1e-6)
	}
}

func TestSamplesTooPoorForATest(t *testing.T) {
	if empty := MeanOf(sampleOf()); empty.Mean.Defined() || empty.CI95.Defined() {
		t.Errorf("no observations gave %v", empty)
	}
	if one := sampleOf(4); MeanOf(one).Mean != 4 || MeanOf(one).CI95.Defined() || pOf(one).Defined() {
		t.Errorf("one observation gave %v, p %v", MeanOf(one), pOf(one))
	}
	if zeros, fives := pOf(sampleOf(0, 0)), pOf(sampleOf(5, 5)); zeros != 1 || fives.Defined() {
		t.Errorf("p is %v for zeros and %v for fives, want 1 and undefined", zeros, fives)
	}
}

func TestASteadyDifferenceIsCertain(t *testing.T) {
	if p := pOf(sampleOf(slices.Repeat([]int64{5}, FewestEvents)...)); p != 0 {
		t.Errorf("p = %v, want 0", p)
	}
}

func TestRatioIsTheDeltaMethodInAnyGrouping(t *testing.T) {
	testkit.CheckProperty(t, 200, func(t *rapid.T) {
		n := rapid.IntRange(2, 40).Draw(t, "games")
		var parts [2]exact.Ratio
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
		got := RatioOf(parts[0])
		near(t, "ratio", got.Mean, ratio, 1e-9)
		near(t, "interval", got.CI95, float64(halfWidth(stat.StdDev(residuals, nil)/math.Sqrt(float64(n)), int64(n))), 1e-9)
	})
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
