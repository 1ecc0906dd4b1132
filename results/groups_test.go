package results

import (
	"fmt"
	"math"
	"testing"

	"saucerhunt/results/exact"
)

// The misses 1, −2, 0, 2, −1 have no mean and no slope, so the answers are exact.
func TestFitGroupsOnIllConditionedData(t *testing.T) {
	const offset, tQuantile = 1e9, 3.182446305283709 // for 3 degrees of freedom
	for _, unit := range []float64{1, 0x1p600, 0x1p-600} {
		var points []exact.Point
		for i, miss := range []float64{1, -2, 0, 2, -1} {
			x := offset + float64(i)
			points = append(points, exact.Point{X: x * unit, Y: (7 + 3*x + miss) * unit})
		}
		fit := FitGroups([]Group{{Points: points}})[0]
		near(t, "slope", Number(fit.Line.Slope), 3, 1e-12)
		near(t, "intercept", Number(fit.Line.Intercept/unit), 7, 1e-12)
		near(t, "r", Number(fit.Line.R), math.Sqrt(0.9), 1e-12)
		near(t, "interval", fit.SlopeCI95, tQuantile*math.Sqrt(1.0/3), 1e-10)
	}
}

func TestFitGroupsRanksTheSteepestFallFirst(t *testing.T) {
	group := func(name string, slope float64) Group {
		return Group{[]string{name}, []exact.Point{{}, {X: 1, Y: slope}}}
	}
	got := ""
	for _, fit := range FitGroups([]Group{{[]string{"lone"}, []exact.Point{{Y: 1}}}, group("up", 9), group("a", -1), group("b", -1), group("steep", -2)}) {
		got += fmt.Sprint(fit.Key, fit.Rank, " ")
		if fit.SlopeCI95.Defined() {
			t.Errorf("%v has an interval from %d points", fit.Key, len(fit.Points))
		}
	}
	if want := "[steep] 1 [a] 2 [b] 2 [up] 4 [lone] 0 "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
