package report

import (
	"fmt"
	"slices"

	"saucerhunt/game"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// OfSweep reports a grid of conditions. The sweep's warnings are left to the
// caller, who can give them before the games, but JSON and the web page keep them.
func OfSweep(sweep results.Sweep) Report {
	if sweep.Conditions[0].Weapons == nil {
		return ofMessagesSweep(sweep)
	}
	g := grid{
		title: "Saucer Hunt: a sweep", games: sweep.Games, seed: sweep.Seed, partial: sweep.Partial, shard: sweep.Shard,
		axes: sweep.Axes, comparedAxis: sweep.Axes.Index(sweep.Compared), flows: flowMeasuresOf(sweep), opening: sweepOverload(sweep),
		primary: []measure{{name: "points", label: "Points a game", phrase: "the score", of: func(i int) results.Estimate { return sweep.Conditions[i].Points }}},
		gainOf:  func(i int) *results.Gain { return sweep.Conditions[i].Gain },
		notes:   sweepNotes(sweep), warnings: sweep.Warnings, records: func() []present.Record { return sweepRecords(sweep) },
	}
	if sweep.Compared == game.PolicyKey {
		g.notes = append(g.notes, sweepShortfall(sweep, g)...)
	}
	if weapons := sweep.Conditions[0].Weapons; len(weapons) == 1 {
		g.primary = slices.Insert(g.primary, 0, accuracyOf(sweep, 0, "accuracy", "Accuracy %"))
	} else {
		for i, weapon := range weapons {
			g.details = append(g.details, accuracyOf(sweep, i, fmt.Sprint("accuracy-", i+1), "Accuracy % of "+weapon.Name))
		}
	}
	g.primary = g.withGain()
	return g.report()
}

func sweepNotes(sweep results.Sweep) []string {
	notes := extentNotes(sweep.Games, sweep.Partial, sweep.Shard)
	notes = append(notes, botNotes(sweep.Unrepeatable, sweep.LearnedFromIdeal)...)
	if best := bestCondition(sweep); starvedAmong(sweep.Conditions[best].Flows) != "" {
		notes = append(notes, fmt.Sprintf("The best condition, %s, starves %s.", sweep.Axes.Describe(best), starvedAmong(sweep.Conditions[best].Flows)))
	}
	missing, missingGains := 0, 0
	for _, condition := range sweep.Conditions {
		if slices.ContainsFunc(condition.Weapons, func(w results.SweptWeapon) bool { return !w.Accuracy.CI95.Defined() }) {
			missing++
		}
		if condition.Gain != nil && !condition.Gain.Points.CI95.Defined() {
			missingGains++
		}
	}
	switch {
	case sweep.Games == 1:
		notes = append(notes, oneGameNote)
	case missing > 0:
		notes = append(notes, missingIntervalsNote("in "+present.Counted(missing, "condition")))
	}
	if sweep.Games > 1 && missingGains > 0 {
		notes = append(notes, fmt.Sprintf("The gain has no interval in %s, where under %d games differed.",
			present.Counted(missingGains, "condition"), results.FewestEvents))
	}
	return notes
}

func bestCondition(sweep results.Sweep) (best int) {
	for i := range sweep.Conditions {
		if sweep.Conditions[i].Points.Mean > sweep.Conditions[best].Points.Mean {
			best = i
		}
	}
	return best
}

func sweepRecords(sweep results.Sweep) []present.Record {
	var records []present.Record
	for i, condition := range sweep.Conditions {
		values := valueCells(sweep.Axes, i)
		var gain, percent present.Record
		if condition.Gain != nil {
			gain = present.EstimateCells("gain_points", condition.Gain.Points)
			percent = present.EstimateCells("gain_percent", condition.Gain.Percent)
		}
		for _, weapon := range condition.Weapons {
			records = append(records, slices.Concat(values,
				present.Record{
					present.TextCell("weapon", weapon.Name),
					present.CountCell("games", sweep.Games),
					present.CountCell("shots", weapon.Shots),
					present.CountCell("hits", weapon.Hits),
					present.CountCell("beaten", weapon.Beaten),
					present.CountCell("lost", weapon.Lost),
				},
				present.EstimateCells("accuracy", weapon.Accuracy),
				present.EstimateCells("points", weapon.Points),
				present.Record{present.NumberCell("expected_impact", weapon.ExpectedImpact.Mean)},
				present.EstimateCells("total_points", condition.Points),
				gain,
				present.Record{present.NumberCell("wait_mean_ms", weapon.MeanWaitMS), present.CountCell("misses", weapon.Misses)},
				extentCells(sweep.Seed, sweep.Partial),
				flowCells(condition.Flows),
				percent,
			))
		}
	}
	return records
}

// flowMeasuresOf returns the background flows' worth, and each one's mean wait and the share of its messages that did not arrive.
func flowMeasuresOf(sweep results.Sweep) []measure {
	if sweep.Conditions[0].Flows == nil {
		return nil
	}
	measures := []measure{
		{name: "worth", label: "Worth of all flows", of: func(c int) results.Estimate { return sweep.Conditions[c].Worth }},
		{name: "points-and-worth", label: "Both together", of: func(c int) results.Estimate { return sweep.Conditions[c].Both }},
	}
	for i, flow := range sweep.Conditions[0].Flows {
		measures = append(measures,
			measure{name: fmt.Sprint("flow-wait-", i+1), label: "Mean wait ms of " + flow.Name, of: func(c int) results.Estimate {
				return results.Estimate{Mean: sweep.Conditions[c].Flows[i].MeanWaitMS, CI95: results.Undefined()}
			}},
			measure{name: fmt.Sprint("flow-missing-", i+1), label: "Missing % of " + flow.Name, percent: true, of: func(c int) results.Estimate {
				f := sweep.Conditions[c].Flows[i]
				return results.Estimate{Mean: 100 - 100*results.Number(f.Arrived)/results.Number(f.Messages), CI95: results.Undefined()}
			}})
	}
	return measures
}

func accuracyOf(sweep results.Sweep, weapon int, name, label string) measure {
	return measure{
		name: name, label: label, phrase: "accuracy", percent: true,
		of: func(c int) results.Estimate { return present.InPercent(sweep.Conditions[c].Weapons[weapon].Accuracy) },
	}
}
