package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
)

// conclusion says what the sweep found: a sentence on the gains, if there is a compared axis, and one on the other keys.
func (g grid) conclusion() string {
	games := "these simulated games"
	if g.partial || g.shard != "" {
		games = "this part of the simulated games"
	}
	findings := lists.Where([]string{g.gainsFound(), g.trendsFound()}, func(finding string) bool { return finding != "" })
	switch {
	case g.axes.Size() == 1:
		return "There is only one condition, and so nothing to compare."
	case g.games == 1:
		return "One game is too few to show any difference between the conditions."
	case len(findings) == 1:
		return fmt.Sprintf("In %s, %s.", games, findings[0])
	}
	return fmt.Sprintf("In %s, %s. %s.", games, findings[0], strings.ToUpper(findings[1][:1])+findings[1][1:])
}

// gainsFound says which values of the compared axis score significantly more or less than its first.
func (g grid) gainsFound() string {
	if g.comparedAxis < 0 || len(g.axes[g.comparedAxis].Values) == 1 {
		return ""
	}
	names := table.Labels(g.axes[g.comparedAxis].Texts())
	significant, tests := g.significantGains()
	clearGains := make([][]results.Estimate, len(names))
	for _, c := range significant {
		place := g.axes.Place(c, g.comparedAxis)
		clearGains[place] = append(clearGains[place], g.gainOf(c).Points)
	}
	var clauses, unclear []string
	for place := 1; place < len(names); place++ {
		if clearGains[place] == nil {
			unclear = append(unclear, names[place])
		} else {
			clauses = append(clauses, names[place]+" clearly scores "+g.gainsInWords(clearGains[place], names[0], tests/(len(names)-1)))
		}
	}
	if unclear != nil {
		clauses = append(clauses, fmt.Sprintf("%s cannot be told from %s", prose.List(unclear, "and"), names[0]))
	}
	correction := prose.Either(tests > 1, fmt.Sprintf(" (after Holm's correction for %s comparisons)", present.Count(tests)), "")
	return strings.Join(clauses, "; ") + correction
}

// gainsInWords describes one rival's significant gains and losses, out of the settings in which it met the baseline.
func (g grid) gainsInWords(gains []results.Estimate, baseline string, settings int) string {
	var parts []string
	for _, gained := range []bool{true, false} {
		some := lists.Where(gains, func(gain results.Estimate) bool { return (gain.Mean > 0) == gained })
		if some == nil {
			continue
		}
		for i := range some {
			some[i].Mean = results.Number(math.Abs(float64(some[i].Mean)))
		}
		largest := slices.MaxFunc(some, func(a, b results.Estimate) int { return cmp.Compare(a.Mean, b.Mean) })
		words := prose.Either(gained, "more", "less") + prose.Either(parts == nil, " than "+baseline, "")
		if settings > 1 {
			words += " in " + someOf(len(some), settings, "setting")
		}
		parts = append(parts, words+", by "+prose.Either(len(some) > 1, "up to ", "")+present.WithInterval(largest, prose.Either(g.ofWorth, " in worth a game", " points a game")))
	}
	return strings.Join(parts, ", and ")
}

func someOf(count, all int, noun string) string {
	if count == 2 && all == 2 {
		return "both " + noun + "s"
	}
	return prose.Either(count == all, "all ", present.Count(count)+" of ") + present.Counted(all, noun)
}

// trendsFound says how the first primary measure changes with each key but the compared one.
func (g grid) trendsFound() string {
	m := g.primary[0]
	// All of these hold at once, however the conditions' shared games tie them together.
	estimates := results.Simultaneous(lists.Each(conditionsAtFirst(g.axes), m.of), g.games)
	var clauses, unclear []string
	for i, axis := range g.axes {
		if i == g.comparedAxis || len(axis.Values) == 1 {
			continue
		}
		if trend := trendAlong(g.axes, i, estimates); trend != "" {
			clauses = append(clauses, trend)
		} else {
			unclear = append(unclear, axis.Key)
		}
	}
	if unclear != nil {
		clauses = append(clauses, "shows no clear change with "+prose.List(unclear, "or"))
	}
	if clauses == nil {
		return ""
	}
	return fmt.Sprintf("%s %s (by intervals widened for all %s conditions)", m.phrase, strings.Join(clauses, "; it "), present.Count(g.axes.Size()))
}

// trendAlong describes the clear changes along an axis, or returns "". A series is the conditions that differ only along it.
func trendAlong(axes vary.Axes, along int, estimates []results.Estimate) string {
	axis := axes[along]
	starts := conditionsAtFirst(axes, along)
	places := ascendingPlaces(axes[along])
	rising, falling, changing := 0, 0, 0
	for _, start := range starts {
		rises, falls := movesOf(lists.Each(places, func(place int) results.Estimate { return estimates[start+place*axes.Stride(along)] }))
		if rises {
			rising++
		}
		if falls {
			falling++
		}
		if rises || falls {
			changing++
		}
	}
	var trend string
	switch {
	case changing == 0:
		return ""
	case !isNumeric(axis):
		trend = "depends on " + axis.Key
	case rising > 0 && falling > 0:
		trend = "goes both up and down with " + axis.Key
	default:
		trend = prose.Either(rising > 0, "rises", "falls") + " as " + axis.Key + " grows"
	}
	return "clearly " + trend + prose.Either(len(starts) > 1, ", in "+someOf(changing, len(starts), "setting"), "")
}

// ascendingPlaces returns the indexes of an axis's values, in ascending order of value.
func ascendingPlaces(axis vary.Axis) []int {
	places, numbers := make([]int, len(axis.Values)), make([]float64, len(axis.Values))
	for i, value := range axis.Values {
		places[i] = i
		numbers[i], _ = value.Number()
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
	return places
}

// movesOf reports whether any interval is wholly above an earlier one, and whether any is wholly below.
func movesOf(series []results.Estimate) (rises, falls bool) {
	lowestTop, highestFoot := results.Number(math.Inf(1)), results.Number(math.Inf(-1))
	for _, e := range series {
		if foot, top := e.Mean-e.CI95, e.Mean+e.CI95; top.Defined() {
			rises, falls = rises || foot > lowestTop, falls || top < highestFoot
			lowestTop, highestFoot = min(lowestTop, top), max(highestFoot, foot)
		}
	}
	return rises, falls
}
