package results

import (
	"testing"

	"saucerhunt/results/exact"
)

func TestAPercentNeedsABaselineClearlyAboveZero(t *testing.T) {
	for name, c := range map[string]struct {
		games    int
		baseline func(game int) int64
		hits     int64
		want     float64 // 0 for undefined
	}{
		"one lucky hit":         {1000, func(game int) int64 { return int64(max(0, 1-game)) }, 1, 0},
		"nine hits":             {1000, func(game int) int64 { return int64(min(1, max(0, 9-game))) }, 9, 0},
		"many hits in one game": {1000, func(game int) int64 { return 50 * int64(max(0, 1-game)) }, 50, 0},
		"penalties that cancel": {1001, func(game int) int64 { return 100 - 200*int64(game%2) }, 5000, 0},
		"a negative score":      {1000, func(int) int64 { return -40 }, 5000, 0},
		"a single game":         {1, func(int) int64 { return 40 }, 40, 0},
		"a clear score":         {1000, func(game int) int64 { return 30 + 20*int64(game%2) }, 5000, 50},
		"a small and clear one": {1000, func(game int) int64 { return int64(game % 2) }, 500, 4000},
	} {
		var pair exact.Paired
		for game := range c.games {
			pair.Add(c.baseline(game), c.baseline(game)+20)
		}
		gain := GainOf(pair, 1, c.hits, false)
		near(t, name+": the gain in points", gain.Points.Mean, 20, 0)
		if c.want != 0 {
			near(t, name, gain.Percent.Mean, c.want, 1e-9)
		} else if gain.Percent.Mean.Defined() || gain.Percent.CI95.Defined() {
			t.Errorf("%s gives %v percent", name, gain.Percent)
		}
	}
}

func TestOver(t *testing.T) {
	six := Estimate{6, 1}
	near(t, "the ratio", six.Over(Estimate{-2, 1.9}), -3, 0)
	for _, baseline := range []Estimate{{2, 2}, {0, 0}, {2, Undefined()}} {
		if six.Over(baseline).Defined() {
			t.Errorf("there is a ratio to %v", baseline)
		}
	}
}
