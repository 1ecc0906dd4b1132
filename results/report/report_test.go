package report

import (
	"strings"
	"testing"

	"saucerhunt/results"
)

// rare is a gain in so few games that it has no interval.
func rare(points results.Number, games int64) results.Gain {
	gain := gainOf(points, results.Undefined(), results.Undefined())
	gain.GamesDiffering = games
	return gain
}

func gainOf(points, ci95, p results.Number) results.Gain {
	return results.Gain{
		Points:  results.Estimate{Mean: points, CI95: ci95},
		Percent: results.Estimate{Mean: 2 * points, CI95: 2 * ci95},
		P:       p, GamesDiffering: 100,
	}
}

func TestCause(t *testing.T) {
	strong, nothing := gainOf(30, 2, 0), gainOf(0, 1, 1)
	for _, c := range []struct {
		gain, noGap, survive results.Gain
		want                 string
	}{
		{strong, strong, gainOf(0.5, 0.1, 0), "outlives the gap, so it comes from which bullet takes the kill and not from the link."},
		{strong, strong, gainOf(20, 2, 0), "The gain with saucers that survive hits (20.0 ± 2.0 points) is all delay."},
		{strong, gainOf(6, 1, 0), nothing, "Part of the gain (20%) outlives the gap: that part comes from which bullet takes the kill and not from the link."},
		{strong, nothing, strong, "so it comes from delay on the link."},
		{strong, gainOf(-9, 1, 0), strong, "so it comes from delay on the link."},
		{strong, nothing, nothing, "may be deciding which bullet takes the kill."},
		{strong, gainOf(10, 20, 0.3), strong, "too few to say where the gain comes from."},
		{strong, gainOf(1, results.Undefined(), results.Undefined()), strong, "too few to say where the gain comes from."},
		{strong, rare(0, 0), strong, "so it comes from delay on the link."},
		{strong, rare(0.1, 2), strong, "so it comes from delay on the link."},
		{strong, rare(0.1, 9), strong, "so it comes from delay on the link."},
		{strong, rare(9, 2), strong, "too few to say where the gain comes from."},
		{gainOf(-30, 2, 0), gainOf(-30, 2, 0), nothing, "The difference outlives the gap, so it comes from which bullet takes the kill and not from the link."},
	} {
		got := cause(results.Difference{Gain: c.gain, NoGap: c.noGap, SaucersSurvive: c.survive}, results.Setting{LinkSetting: results.LinkSetting{GapMS: 99}, DiesOnHit: true})
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("got %q, want it to end in %q", got, c.want)
		}
	}
	if got := cause(results.Difference{Gain: gainOf(1, 2, 0.3), NoGap: strong}, results.Setting{DiesOnHit: true}); got != "" {
		t.Errorf("a gain within noise was explained: %q", got)
	}
}

func TestConclusion(t *testing.T) {
	busy := results.Run{Games: 100, Points: results.Estimate{Mean: 50}, Uplink: results.Uplink{Busyness: results.Busyness{MaxDepth: 2, ContendedShare: 0.5}}, Policy: "b", Weapons: []results.Weapon{{Name: "w"}}}
	sparse := gainOf(1, results.Undefined(), results.Undefined())
	sparse.GamesDiffering = 3
	for _, c := range []struct {
		gain results.Gain
		want string
	}{
		{gainOf(30, 2, 0.049), "The better policy is b: it scores 30.0 ± 2.0 points a game (60.0 ± 4.0%) more than a."},
		{gainOf(-0.3, 0.2, 0.01), "The better policy is a: b scores 0.30 ± 0.20 points a game (0.60 ± 0.40%) less."},
		{gainOf(1, 2, 0.32), "These games cannot tell a and b apart: the difference is 1.0 ± 2.0 points a game (p = 0.320)."},
		{sparse, "These games cannot tell a and b apart: their scores differed in only 3 games, too few for a test."},
	} {
		if got := conclusion(results.Difference{Baseline: "a", Policy: "b", Gain: c.gain}, busy, busy); !strings.HasPrefix(got, c.want) {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}

func TestAShortfallIsExplainedByWhatBecameOfTheShots(t *testing.T) {
	weapon := func(name string, damage, waitMS results.Number, counts results.Counts, open int64) results.Weapon {
		return results.Weapon{Name: name, Counts: counts, Open: open, Points: results.Estimate{Mean: damage * results.Number(counts.Hits) / 10}, WaitMS: results.Spread{Mean: waitMS}}
	}
	light := weapon("dart", 1, 50, results.Counts{Hits: 50, Beaten: 50}, 0)
	baseline := results.Run{Games: 10, Weapons: []results.Weapon{light, weapon("rail", 8, 50, results.Counts{Hits: 50, Beaten: 50}, 0)}}
	for want, weapons := range map[string][]results.Weapon{
		"lighter bullets take the kill: 4.0 more times a game, by dart. That leaves fewer saucers for rail": {
			weapon("dart", 1, 0, results.Counts{Hits: 90}, 0), weapon("rail", 8, 99, results.Counts{Hits: 10, Beaten: 90}, 0),
		},
		"4.0 more shots of rail are dropped or lost in a game":         {light, weapon("rail", 8, 50, results.Counts{Hits: 10, Lost: 40}, 0)},
		"4.0 more commands of rail are still waiting when a game ends": {light, weapon("rail", 8, 50, results.Counts{Hits: 10}, 40)},
		"rail waits 99.0 ms and not 50.0":                              {light, weapon("rail", 8, 99, results.Counts{Hits: 10, Misses: 40}, 0)},
		"rail waits less, and misses more because its shots are early": {light, weapon("rail", 8, 0, results.Counts{Hits: 10, Misses: 40}, 0)},
	} {
		want = "Under p, " + want + ", so its points a game fall from 40.0 to 8.0."
		if got := shortfall(baseline, results.Run{Games: 10, Policy: "p", Weapons: weapons}); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}
