package report

import (
	"fmt"
	"slices"

	"saucerhunt/internal/present"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/table"
	"saucerhunt/internal/webpage"
	"saucerhunt/results"
)

type sweepDocument struct {
	FormatVersion int              `json:"format_version"`
	Games         int              `json:"games"`
	Seed          uint64           `json:"seed"`
	Partial       bool             `json:"partial"`
	Shard         string           `json:"shard,omitempty"`
	Axes          results.Axes     `json:"axes"`
	Notes         []string         `json:"notes"`
	Schema        present.Schema   `json:"schema"`
	Data          []present.Record `json:"data"`
}

// OfSweep reports a grid of conditions. The sweep's warnings are left to the
// caller, who can give them before the games, but JSON and the web page keep them.
func OfSweep(sweep results.Sweep) Report {
	notes := sweepNotes(sweep)
	kept := slices.Concat(notes, sweep.Warnings)
	return Of(present.Parts{
		Notes:   notes,
		Records: func() []present.Record { return sweepRecords(sweep) },
		Page: func() table.Page {
			return slices.Concat(table.Page{sweepHeading(sweep)}, sweepTables(sweep), present.Paragraphs("Note: ", notes))
		},
		Document: func() any {
			records := sweepRecords(sweep)
			return sweepDocument{formatVersion, sweep.Games, sweep.Seed, sweep.Partial, sweep.Shard, sweep.Axes, append([]string{}, kept...), records[0].Schema(), records}
		},
		Web: func() webpage.Page {
			intro := append(table.Page{sweepHeading(sweep)}, present.Paragraphs("Note: ", kept)...)
			return webpage.Page{Title: "Saucer Hunt: a sweep", Sections: []webpage.Section{
				{Blocks: append([]webpage.Block{intro}, sweepFigures(sweep)...)},
				{Heading: "The figures", Blocks: []webpage.Block{sweepTables(sweep)}},
			}}
		},
	})
}

func sweepHeading(sweep results.Sweep) table.Paragraph {
	axes := present.Each(sweep.Axes, func(axis results.Axis) string { return present.Counted(len(axis.Values), "value") + " of " + axis.Key })
	text := fmt.Sprintf("The same %s under %s, seed %d: %s. ± is a 95%% interval.",
		present.Counted(sweep.Games, "game"), present.Counted(len(sweep.Conditions), "condition"), sweep.Seed, prose.List(axes, "and"))
	if sweep.Partial {
		text = "PARTIAL: " + text
	}
	return table.Paragraph(text)
}

func sweepNotes(sweep results.Sweep) []string {
	var notes []string
	if sweep.Partial {
		notes = append(notes, fmt.Sprintf("This result is partial: the sweep was interrupted after %s.", present.Counted(sweep.Games, "game")))
	}
	if sweep.Shard != "" {
		notes = append(notes, fmt.Sprintf("These are only the games of shard %s. 'saucerhunt merge' joins the shards' folders.", sweep.Shard))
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
		notes = append(notes, fmt.Sprintf("The gain has no interval in %s, where under %d games differed.", present.Counted(missingGains, "condition"), results.FewestEvents))
	}
	return notes
}

func sweepRecords(sweep results.Sweep) []present.Record {
	var records []present.Record
	for i, condition := range sweep.Conditions {
		var values, gain present.Record
		for axis := range sweep.Axes {
			values = append(values, present.ValueCell(sweep.Axes[axis].Key, sweep.Axes.Value(i, axis)))
		}
		if condition.Gain != nil {
			gain = present.EstimateCells("gain_points", condition.Gain.Points)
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
				present.Record{present.NumberCell("wait_mean_ms", weapon.MeanWaitMS)},
				flowCells(condition.Flows),
			))
		}
	}
	return records
}

// A measure is one figure of each condition.
type measure struct {
	name, label string // for a file, and for a reader
	of          func(results.Condition) results.Estimate
	signed      bool
	percent     bool
}

// measuresOf returns the figures of a whole condition, the most telling first.
func measuresOf(sweep results.Sweep) []measure {
	measures := []measure{{name: "points", label: "Points a game", of: func(c results.Condition) results.Estimate { return c.Points }}}
	if len(sweep.Conditions[0].Weapons) == 1 {
		measures = slices.Insert(measures, 0, accuracyOf(0, "accuracy", "Accuracy %"))
	}
	if sweep.Conditions[0].Gain != nil {
		baseline := sweep.Axes[sweep.Axes.OfPolicy()].Values[0]
		measures = append(measures, measure{"gain", "Gain over " + string(baseline), func(c results.Condition) results.Estimate { return c.Gain.Points }, true, false})
	}
	return measures
}

// flowMeasuresOf returns each background flow's mean wait, and the share of its messages that did not arrive.
func flowMeasuresOf(sweep results.Sweep) []measure {
	var measures []measure
	for i, flow := range sweep.Conditions[0].Flows {
		measures = append(measures,
			measure{name: fmt.Sprint("flow-wait-", i+1), label: "Mean wait ms of " + flow.Name, of: func(c results.Condition) results.Estimate {
				return results.Estimate{Mean: c.Flows[i].MeanWaitMS, CI95: results.Undefined()}
			}},
			measure{name: fmt.Sprint("flow-missing-", i+1), label: "Missing % of " + flow.Name, percent: true, of: func(c results.Condition) results.Estimate {
				return results.Estimate{Mean: 100 - 100*results.Number(c.Flows[i].Arrived)/results.Number(c.Flows[i].Messages), CI95: results.Undefined()}
			}})
	}
	return measures
}

func accuracyOf(weapon int, name, label string) measure {
	return measure{name: name, label: label, percent: true, of: func(c results.Condition) results.Estimate { return present.InPercent(c.Weapons[weapon].Accuracy) }}
}

// accuraciesOf returns each weapon's accuracy, unless the only one's is among measuresOf.
func accuraciesOf(sweep results.Sweep) []measure {
	var measures []measure
	for i, weapon := range sweep.Conditions[0].Weapons {
		measures = append(measures, accuracyOf(i, fmt.Sprint("accuracy-", i+1), "Accuracy % of "+weapon.Name))
	}
	if len(measures) == 1 {
		return nil
	}
	return measures
}

// startsAlong returns the conditions that have the first value of each of those axes.
func startsAlong(axes results.Axes, along ...int) []int {
	var starts []int
	for i := range axes.Size() {
		if !slices.ContainsFunc(along, func(axis int) bool { return axes.Place(i, axis) > 0 }) {
			starts = append(starts, i)
		}
	}
	return starts
}

// longestAxis prefers numbers to words, and a later axis to an earlier. It is −1 if all are left out.
func longestAxis(axes results.Axes, leftOut ...int) int {
	best := -1
	for i, axis := range axes {
		switch {
		case slices.Contains(leftOut, i):
		case best < 0, isNumeric(axis) && !isNumeric(axes[best]), isNumeric(axis) == isNumeric(axes[best]) && len(axis.Values) >= len(axes[best].Values):
			best = i
		}
	}
	return best
}

func isNumeric(axis results.Axis) bool {
	_, isNumber := axis.Values[0].Number()
	return isNumber && len(axis.Values) > 1
}
