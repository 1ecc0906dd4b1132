package sim

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/labs/netplay"
	"saucerhunt/results"
)

func sweepOf(t testing.TB, overrides []string, variations ...string) *Sweep {
	t.Helper()
	grid, err := configs.LoadGrid(netplay.DefaultRangeConfig(), "range", overrides, variations)
	if err != nil {
		t.Fatal(err)
	}
	conditions, err := grid.Configs()
	if err != nil {
		t.Fatal(err)
	}
	sweep, err := NewSweep(grid.Axes, conditions)
	if err != nil {
		t.Fatal(err)
	}
	return sweep
}

func played(t *testing.T, games int, overrides []string, variations ...string) []results.RangeCondition {
	t.Helper()
	sweep := sweepOf(t, overrides, variations...)
	if err := sweep.Play(t.Context(), 1, headless.Options{Games: games, Seed: 1}, nil); err != nil {
		t.Fatal(err)
	}
	return sweep.Result(1).Conditions
}

const everyCompensation = "netplay.compensation=none,prediction,timewarp,both"

// Prediction still makes the target glide.
func TestWithNoLatencyTimeWarpChangesNothing(t *testing.T) {
	for _, pair := range []string{"none,timewarp", "prediction,both"} {
		for _, c := range played(t, 10, []string{"network.latency_ms=0"}, "netplay.compensation="+pair) {
			if c.Hits == 0 || c.Gain.GamesDiffering > 0 {
				t.Errorf("%s had %d hits, and differed in %d games", c.Compensation, c.Hits, c.Gain.GamesDiffering)
			}
		}
	}
}

func TestAPerfectAimAt300ms(t *testing.T) {
	for _, path := range []string{"straight", "nearly-straight", "random"} {
		c := played(t, 10, []string{"network.latency_ms=300", "player.model=ideal", "range.path=" + path}, everyCompensation)
		none, prediction := c[0], c[1]
		for _, rewound := range c[2:] {
			if rewound.Hits != rewound.Shots || rewound.PointsPerTarget.Mean != 100 {
				t.Errorf("%s, %s: %d hits in %d shots, of %v points each", path, rewound.Compensation, rewound.Hits, rewound.Shots, rewound.PointsPerTarget.Mean)
			}
		}
		if path == "straight" && (none.Accuracy.Mean > 0.05 || prediction.Accuracy.Mean < 0.7 || prediction.Accuracy.Mean == 1) {
			t.Errorf("the accuracy is %v with none, and %v with prediction, which only a turn should fool", none.Accuracy.Mean, prediction.Accuracy.Mean)
		}
	}
}

func TestAConditionPastTheCapIsMarked(t *testing.T) {
	// A send opportunity every 400 ms takes the round trip of 200 ms past the cap.
	path := filepath.Join(t.TempDir(), "link.up")
	var times strings.Builder
	for i := 1; i <= 100; i++ {
		fmt.Fprintln(&times, 400*i)
	}
	if err := os.WriteFile(path, []byte(times.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	for link, past := range map[string]bool{"network.latency_ms=250": false, "network.latency_ms=300": true, "network.trace=" + path: true} {
		for i, c := range played(t, 3, []string{link, "netplay.max_rewind_ms=250"}, everyCompensation) {
			if rewinds := i >= 2; c.Setting.Capped != (past && rewinds) {
				t.Errorf("%s, %s: capped is %v at a round trip of %v ms", link, c.Compensation, c.Setting.Capped, c.RoundTripMS)
			}
		}
	}
}

func TestTheCapLimitsTimeWarp(t *testing.T) {
	c := played(t, 5, []string{"network.latency_ms=600", "player.model=ideal", "netplay.compensation=timewarp"}, "netplay.max_rewind_ms=200,700")
	if c[0].Accuracy.Mean > 0.05 || c[1].Accuracy.Mean != 1 {
		t.Errorf("the accuracy is %v under the low cap and %v under the high", c[0].Accuracy.Mean, c[1].Accuracy.Mean)
	}
}

func TestThePractisedModelLeadsByWhatTheCapLeaves(t *testing.T) {
	c := played(t, 10, []string{"network.latency_ms=1200", "netplay.compensation=timewarp"}, "player.lead_latency=false,true")
	if !c[0].Setting.Capped || c[0].Accuracy.Mean > 0.1 || c[1].Accuracy.Mean < 0.4 {
		t.Errorf("the accuracy is %v without the lead and %v with it", c[0].Accuracy.Mean, c[1].Accuracy.Mean)
	}
}

// A shot that is lost again and again arrives from further back than its latency accounts for.
func TestTimeWarpForgivesMostLossButNotAll(t *testing.T) {
	c := played(t, 50, []string{"network.latency_ms=300", "network.loss=0.2", "player.model=ideal", "netplay.compensation=timewarp"})[0]
	if c.Accuracy.Mean < 0.97 || c.PointsPerTarget.Mean == 100 || c.EndedEarly > 0 {
		t.Errorf("got %+v", c)
	}
}

func TestAnyLinkEndsItsGame(t *testing.T) {
	c := played(t, 3, nil, "network.loss=0.5,1", "network.latency_ms=0,4000", "network.jitter_ms=0,1000", "network.burst_loss=0,0.5")
	if last := c[len(c)-1]; last.EndedEarly != 3 || last.Shots != 0 || last.RoundTripMS.Defined() {
		t.Errorf("with everything lost: %+v", last)
	}
}

func TestPartsAddUpToTheWhole(t *testing.T) {
	overrides := []string{"network.jitter_ms=30", "network.loss=0.1", "game.duration_s=5"}
	whole, first, second := sweepOf(t, overrides, everyCompensation), sweepOf(t, overrides, everyCompensation), sweepOf(t, overrides, everyCompensation)
	for _, part := range []struct {
		sweep                *Sweep
		first, last, workers int
	}{{whole, 1, 12, 3}, {first, 1, 5, 1}, {second, 6, 12, 2}} {
		if err := part.sweep.Play(t.Context(), part.first, headless.Options{Games: part.last, Seed: 7, Workers: part.workers}, nil); err != nil {
			t.Fatal(err)
		}
	}
	sums, err := second.Sums()
	if err == nil {
		err = first.AddSums(sums)
	}
	got, _ := first.Sums()
	want, _ := whole.Sums()
	if err != nil || string(got) != string(want) || whole.Games() != 12 {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}

// The pinned figures catch any change to what a seed means, on any processor.
func TestASeedGivesTheSameGame(t *testing.T) {
	c := played(t, 3, []string{"network.jitter_ms=20", "network.loss=0.05", "range.path=nearly-straight", "netplay.compensation=both"})[0]
	if got, want := fmt.Sprintf("%d %d %.3f", c.Shots, c.Hits, c.Points.Mean), "81 38 516.333"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkGame(b *testing.B) {
	menu := sweepOf(b, nil).menus[0]
	for number := 1; b.Loop(); number++ {
		if _, err := Play(menu, menu.Default(0), game.ID{Seed: 1, Number: number}); err != nil {
			b.Fatal(err)
		}
	}
}
