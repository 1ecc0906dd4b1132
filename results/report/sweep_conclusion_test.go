package report

import (
	"math/rand/v2"
	"strings"
	"testing"

	"saucerhunt/game"
	"saucerhunt/results"
	"saucerhunt/results/exact"
	"saucerhunt/results/vary"
)

// gridOf plays games in which each condition scores its mean, and noise of its own.
func gridOf(axes vary.Axes, games int, seed uint64, mean func(condition int) float64) grid {
	random, contender := rand.New(rand.NewPCG(seed, 0)), axes.Index(game.PolicyKey)
	points, gains := make([]exact.Sample, axes.Size()), make([]exact.Paired, axes.Size())
	scores := make([]int64, axes.Size())
	for range games {
		for c := range scores {
			scores[c] = int64(mean(c) + 100*random.NormFloat64())
			if points[c].Add(scores[c]); contender >= 0 {
				gains[c].Add(scores[axes.Baseline(c, contender)], scores[c])
			}
		}
	}
	return grid{
		games: games, axes: axes, comparedAxis: contender, gainOf: func(c int) *results.Gain { return new(results.GainOf(gains[c], 1, 100, false)) },
		primary: []measure{{phrase: "the score", of: func(c int) results.Estimate { return results.MeanOf(points[c]) }}},
	}
}

func policiesByDelay() vary.Axes {
	return vary.Axes{
		{Key: "delay", Values: []vary.Value{"300", "0", "200", "100"}},
		{Key: "network.policy", Values: []vary.Value{"fifo", "priority", "curve"}},
	}
}

func TestASweepSaysWhatWasPlanted(t *testing.T) {
	axes := policiesByDelay()
	delay := func(c int) float64 {
		x, _ := axes.Value(c, 0).Number()
		return x
	}
	ofPriority := func(c int, gain float64) float64 {
		if axes.Value(c, 1) == "priority" {
			return gain
		}
		return 0
	}
	for want, mean := range map[string]func(int) float64{
		"priority clearly scores more than fifo in all 4 settings, by up to ":                   func(c int) float64 { return ofPriority(c, 500) },
		"; curve cannot be told from fifo (after Holm's correction for 8 comparisons). The sco": func(c int) float64 { return ofPriority(c, 500) },
		" points a game, and less in 2 of 4 settings, by up to ":                                func(c int) float64 { return ofPriority(c, 10*(delay(c)-150)) },
		"The score clearly falls as delay grows, in all 3 settings":                             func(c int) float64 { return -delay(c) },
		"The score clearly rises as delay grows, in 1 of 3 settings":                            func(c int) float64 { return ofPriority(c, delay(c)) },
		"The score clearly goes both up and down with delay":                                    func(c int) float64 { return (delay(c) - 150) * (delay(c) - 150) },
		"The score shows no clear change with delay":                                            func(int) float64 { return 0 },
	} {
		if got := gridOf(axes, 100, 1, mean).conclusion(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := gridOf(axes, 1, 1, delay).conclusion(); !strings.HasPrefix(got, "One game is too few") {
		t.Errorf("one game gives %q", got)
	}
}

// At a true 5%, 1,000 seeds pass 67 less than 1% of the time.
func TestASweepSeldomFindsAnythingInNoise(t *testing.T) {
	gains, trends := 0, 0
	for seed := range uint64(1000) {
		g := gridOf(policiesByDelay(), 12, seed, func(int) float64 { return 1000 })
		if strings.Contains(g.gainsFound(), "clearly") {
			gains++
		}
		if strings.Contains(g.trendsFound(), "clearly") {
			trends++
		}
	}
	if t.Logf("of 1,000 seeds, %d show a gain and %d a trend", gains, trends); gains > 67 || gains == 0 || trends > 67 {
		t.Fail()
	}
}
