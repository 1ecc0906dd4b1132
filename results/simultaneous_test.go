package results

import (
	"math"
	"slices"
	"testing"
)

// With 10 degrees of freedom, t's 97.5th percentile is 2.228 and its 99.5th is 3.169.
func TestFiveSimultaneousIntervalsAreEachOf99Percent(t *testing.T) {
	got := Simultaneous(slices.Repeat([]Estimate{{7, 2.228}}, 5), 11)[4]
	if got.Mean != 7 || math.Abs(float64(got.CI95)-3.169) > 0.001 {
		t.Errorf("got %v", got)
	}
}
