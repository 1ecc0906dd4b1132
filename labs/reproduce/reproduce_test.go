package reproduce

import (
	"math"
	"slices"
	"strings"
	"testing"

	"saucerhunt/headless"
	"saucerhunt/headless/runner"
	"saucerhunt/results"
)

func TestTheRules(t *testing.T) {
	undefined := results.Undefined()
	for i, c := range []struct {
		got  judgement
		want verdict
	}{
		{near(33, 30), holds}, {near(-0.68, -0.6), holdsInPart}, {near(51, 100), holdsInPart}, {near(66, 30), fails}, {near(-1, 1), fails},
		{near(undefined, 1), tooFewGames}, {generally(0.9, ""), holds}, {generally(0.5, ""), holdsInPart}, {generally(0.49, ""), fails},
		{given("", true, true), holds}, {given("", false, true), holdsInPart}, {given("", false), fails}, {given("", true).needing(1, undefined), tooFewGames},
	} {
		if c.got.Verdict != c.want {
			t.Errorf("case %d: %s, want %s", i, c.got.Verdict, c.want)
		}
	}
}

func TestTheShortcutIsExactForStraightLines(t *testing.T) {
	var grid impactGrid
	for _, slope := range []results.Number{-0.001, -0.0005, -0.0002} {
		c := curve{delays: []float64{0, 100, 200}}
		for _, delay := range c.delays {
			c.impacts = append(c.impacts, results.Estimate{Mean: 1 + slope*results.Number(delay)})
		}
		grid.curves = append(grid.curves, c.between(0, 200))
	}
	if got := grid.shortcutAt(100); got.agreement != 1 || got.slopeError > 1e-9 || got.miss > 1e-9 {
		t.Errorf("straight lines give %+v", got)
	}
	// A plateau hides the steepest weapon's fall from a second point that lies on it.
	grid.curves[0].impacts[1].Mean = 1
	if got := grid.shortcutAt(100).agreement; math.Abs(float64(got)-1.0/3) > 1e-9 {
		t.Errorf("with a plateau, %v of the pairs agree, want a third", got)
	}
}

func TestTheStudy(t *testing.T) {
	if testing.Short() {
		t.Skip("plays millions of games")
	}
	var last runner.Progress
	s, err := Run(t.Context(), headless.Options{Games: paperGames, Seed: 5, Progress: func(p runner.Progress) { last = p }})
	if err != nil {
		t.Fatal(err)
	}
	if last.Done != last.Total || last.Total != s.played+rangeWeight*s.targets.played() {
		t.Errorf("progress ended at %+v, after %d games", last, s.played)
	}
	// The reference figures are from a separate, tick-by-tick program.
	within := func(r results.Number) int {
		return countOf(s.impact.curves, func(c curve) bool { return results.Number(c.line.R) <= r }).yes
	}
	if within(0) != 77 || within(-0.9) < 62 || within(-0.9) > 65 || within(-0.8) < 75 {
		t.Errorf("%d lines fall, %d have r of −0.9 and %d of −0.8", within(0), within(-0.9), within(-0.8))
	}
	for _, c := range []struct {
		got  results.Estimate
		want results.Number
	}{
		{s.impact.of(4, 4).impacts[5], 0.667}, {s.impact.of(0.5, 7).impacts[15], 0.338},
		{s.queues[asInPaper].heaviest().fifo, 43.3}, {s.queues[surviving].heaviest().priority, 64.2}, {s.queues[noGap].heaviest().fifo, 40.9},
		{s.queues[listed].heaviest().fifo, 8.5}, {s.queues[reversed].heaviest().fifo, 77.9}, {s.salvos[salvoSurviving].priority, 194.5},
	} {
		if abs(c.got.Mean-c.want) > 2*c.got.CI95 {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}

	verdictOn := func(words string) verdict {
		claims := s.claims()
		return claims[slices.IndexFunc(claims, func(c claim) bool { return strings.Contains(c.Says, words) })].Verdict
	}
	if got := verdictOn("spared delay"); got != fails {
		t.Errorf("the paper's explanation %s", got)
	}
	// Other data must give the other verdict.
	s.queues[surviving], s.queues[noGap] = s.queues[noGap], s.queues[surviving]
	if got := verdictOn("spared delay"); got != holds {
		t.Errorf("with a gain that needs the gap, the paper's explanation %s", got)
	}
}

func TestSlowSaucersAreWithinEveryWeaponsReach(t *testing.T) {
	for _, c := range []struct {
		settings []string
		late     bool
	}{{nil, true}, {[]string{slowSaucers}, false}} {
		config, err := paperConfig(c.settings...)
		if err != nil {
			t.Fatal(err)
		}
		fastest := config.Saucer.MaxCruise * (1 + config.Saucer.Variation)
		flight := config.Field.HeightRows/config.Weapons[0].Speed + config.Player.ExtraLeadTicks
		if late := fastest*flight > config.Field.ShipXCells; late != c.late {
			t.Errorf("with %v, a saucer can fly %v cells during the slowest bullet's flight", c.settings, fastest*flight)
		}
	}
}
