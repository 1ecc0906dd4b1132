package results

import (
	"math"
	"testing"

	"saucerhunt/results/exact"
)

func TestTheSeriesForTAgreesWithTheLibrary(t *testing.T) {
	for _, n := range []int64{500, 501, 1000, 20_000} {
		if got, want := criticalT(n), studentsT(n).Quantile(0.975); math.Abs(got-want) > 1e-11 {
			t.Errorf("%d observations: %v, want %v", n, got, want)
		}
	}
}

func TestSumsSurviveTheirText(t *testing.T) {
	var ratio, read exact.Ratio
	ratio.Add(math.MinInt64/2, 3)
	ratio.Add(-7, math.MaxInt64/2)
	text, _ := ratio.MarshalText()
	if err := read.UnmarshalText(text); err != nil || read != ratio {
		t.Errorf("%s was read as %+v (%v)", text, read, err)
	}
	for _, bad := range []string{"", "1 2", "-1 2 3", "1 2 x", "1 2 340282366920938463463374607431768211456"} {
		if new(exact.Sample).UnmarshalText([]byte(bad)) == nil {
			t.Errorf("%q was read as a sample", bad)
		}
	}
}
