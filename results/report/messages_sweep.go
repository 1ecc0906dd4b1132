package report

import (
	"cmp"
	"fmt"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

func ofMessagesSweep(sweep results.Sweep) Report {
	g := grid{
		title: "A sweep of messages", games: sweep.Games, seed: sweep.Seed, partial: sweep.Partial, shard: sweep.Shard,
		axes: sweep.Axes, comparedAxis: sweep.Axes.Index(sweep.Compared), opening: sweepOverload(sweep),
		primary: []measure{{name: "worth", label: "Worth a game", phrase: "the worth", of: func(i int) results.Estimate { return sweep.Conditions[i].Points }}},
		gainOf:  func(i int) *results.Gain { return sweep.Conditions[i].Gain }, ofWorth: true,
		notes: sweepNotes(sweep), warnings: sweep.Warnings, records: func() []present.Record { return messagesSweepRecords(sweep) },
	}
	for i, flow := range sweep.Conditions[0].Flows {
		add := func(name, label string, of func(results.Flow) results.Estimate) {
			g.details = append(g.details, measure{
				name: fmt.Sprint(name, "-", i+1), label: label + " of " + flow.Name, startsTable: name == "worth",
				of: func(c int) results.Estimate { return of(sweep.Conditions[c].Flows[i]) },
			})
		}
		exact := func(n results.Number) results.Estimate { return results.Estimate{Mean: n, CI95: results.Undefined()} }
		add("worth", "Worth", func(f results.Flow) results.Estimate { return f.Worth })
		add("delivered", "Delivered %", func(f results.Flow) results.Estimate { return exact(100 * f.Delivered) })
		add("age", "Median age ms", func(f results.Flow) results.Estimate { return exact(f.MedianAgeMS) })
		add("age-p95", "95th percentile age ms", func(f results.Flow) results.Estimate { return exact(f.P95AgeMS) })
	}
	g.primary = g.withGain()
	return g.report()
}

func sweepOverload(sweep results.Sweep) string {
	overloaded := lists.Where(sweep.Conditions, func(c results.Condition) bool { return c.Load.Overloaded() })
	if overloaded == nil {
		return ""
	}
	worst := slices.MaxFunc(overloaded, func(a, b results.Condition) int { return cmp.Compare(a.Load.Load, b.Load.Load) })
	return fmt.Sprintf("The link is overloaded in %s of %s. At worst, %s. ",
		present.Count(len(overloaded)), present.Counted(len(sweep.Conditions), "condition"), offerSentence(worst.Load))
}

func messagesSweepRecords(sweep results.Sweep) []present.Record {
	var records []present.Record
	for i, condition := range sweep.Conditions {
		var gain present.Record
		if condition.Gain != nil {
			gain = gainCells(*condition.Gain)
		}
		for _, flow := range condition.Flows {
			records = append(records, slices.Concat(valueCells(sweep.Axes, i), present.Record{present.TextCell("flow", flow.Name), present.CountCell("games", sweep.Games)},
				extentCells(sweep.Seed, sweep.Partial), messageCells(flow, condition.Points, condition.Load), gain))
		}
	}
	return records
}
