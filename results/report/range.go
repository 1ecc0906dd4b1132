package report

import (
	"fmt"
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

type rangeRunDocument struct {
	FormatVersion int    `json:"format_version"`
	Games         int    `json:"games"`
	Seed          uint64 `json:"seed"`
	Partial       bool   `json:"partial"`
	results.RangeCondition
	Warnings []string `json:"warnings,omitempty"`
	Notes    []string `json:"notes"`
}

func rangeRun(sweep results.RangeSweep, condition int) rangeRunDocument {
	sweep.Conditions, sweep.Pairs = slices.Clone(sweep.Conditions[condition:][:1]), nil
	sweep.Conditions[0].Gain = nil
	return rangeRunDocument{formatVersion, sweep.Games, sweep.Seed, sweep.Partial, sweep.Conditions[0], sweep.Warnings, rangeNotes(sweep)}
}

// OfRangeRun reports games of the target range under one condition.
func OfRangeRun(sweep results.RangeSweep) Report {
	document, condition := rangeRun(sweep, 0), sweep.Conditions[0]
	page := table.Page{rangeHeading(sweep, "of the target range"), compensationsTable(sweep)}
	if condition.RoundTripMS.Defined() {
		page = append(page, table.Paragraph(fmt.Sprintf("The player fired %s shots a game. The server measured a round trip of %s ms.",
			present.Fixed(results.Number(condition.Shots)/results.Number(sweep.Games), 1), present.Fixed(condition.RoundTripMS, 1))))
	}
	return Of(present.Parts{
		Page: present.Ready(append(page, present.Paragraphs("Note: ", document.Notes)...)), Document: present.Ready[any](document),
		Records: present.Ready(RangeRecords(sweep)), Notes: document.Notes,
	})
}

// OfRangeSweep reports a grid of the target range's conditions.
func OfRangeSweep(sweep results.RangeSweep) Report {
	measures := rangeMeasures(sweep)
	g := grid{
		title: "The target range: a sweep", games: sweep.Games, seed: sweep.Seed, partial: sweep.Partial, shard: sweep.Shard,
		axes: sweep.Axes, comparedAxis: sweep.Axes.Index(game.CompensationKey), primary: measures[:1], details: measures[1:],
		gainOf: func(i int) *results.Gain { return sweep.Conditions[i].Gain },
		notes:  rangeNotes(sweep), warnings: sweep.Warnings, records: func() []present.Record { return RangeRecords(sweep) },
	}
	g.primary = g.withGain()
	return g.report()
}

func rangeMeasures(sweep results.RangeSweep) []measure {
	c := sweep.Conditions
	return []measure{
		{name: "score", label: "Score", phrase: "the model player's score", of: func(i int) results.Estimate { return c[i].Points }},
		{name: "targets", label: "Targets", of: func(i int) results.Estimate { return c[i].Targets }},
		{name: "accuracy", label: "Accuracy %", percent: true, of: func(i int) results.Estimate { return present.InPercent(c[i].Accuracy) }},
		{name: "score-per-target", label: "Score per target", of: func(i int) results.Estimate { return c[i].PointsPerTarget }},
	}
}

func compensationsTable(sweep results.RangeSweep) table.Table {
	columns := table.Table{present.WordsOf("Compensation", sweep.Conditions, func(c results.RangeCondition) string { return c.Compensation })}
	for _, m := range rangeMeasures(sweep) {
		columns = append(columns, m.column(m.label, lists.Each(conditionsAtFirst(sweep.Axes), m.of)))
	}
	return columns
}

func rangeHeading(sweep results.RangeSweep, what string) table.Paragraph {
	s := sweep.Conditions[0].Setting
	link := joinClauses(append(wireClauses(s.Wire), clause{s.GapMS > 0, "gap " + inMS(s.GapMS)}))
	return table.Paragraph(headingOf(sweep.Partial, fmt.Sprintf("%s %s, seed %d: %s, a target of %s pixels at %s a second, %s path",
		present.Counted(sweep.Games, "game"), what, sweep.Seed, link, present.Plain(s.TargetPX), present.Plain(s.SpeedPXPerS), s.Path)))
}

func rangeNotes(sweep results.RangeSweep) []string {
	notes := append([]string{"This is a simulation: the player is a model, which has not been validated against people."},
		extentNotes(sweep.Games, sweep.Partial, sweep.Shard)...)
	var early int64
	missing, capped := 0, 0
	for _, c := range sweep.Conditions {
		early += c.EndedEarly
		if !c.Accuracy.CI95.Defined() {
			missing++
		}
		if c.Setting.Capped {
			capped++
		}
	}
	if capped > 0 {
		notes = append(notes, fmt.Sprintf("In %s, netplay.max_rewind_ms keeps time warp from reaching as far back as the latency.",
			present.Counted(capped, "condition")))
	}
	if early > 0 {
		notes = append(notes, fmt.Sprintf("The link cut %s short. Each counts with the points that it had.", present.Counted(early, "game")))
	}
	if slices.ContainsFunc(sweep.Conditions, func(c results.RangeCondition) bool { return c.Gain != nil && !c.Gain.Points.CI95.Defined() }) ||
		slices.ContainsFunc(sweep.Pairs, func(p results.Pair) bool { return !p.Points.CI95.Defined() }) {
		notes = append(notes, fmt.Sprintf("A gain has no interval where under %d games differed.", results.FewestEvents))
	}
	switch {
	case sweep.Games == 1:
		notes = append(notes, oneGameNote)
	case missing > 0:
		notes = append(notes, missingIntervalsNote("in "+present.Counted(missing, "condition")))
	}
	return notes
}

// RangeRecords returns a row of tidy data for each condition.
func RangeRecords(sweep results.RangeSweep) []present.Record {
	var records []present.Record
	for i, c := range sweep.Conditions {
		record := valueCells(sweep.Axes, i)
		if sweep.Axes.Index(game.CompensationKey) < 0 {
			record = append(record, present.TextCell(game.CompensationKey, c.Compensation))
		}
		record = slices.Concat(record,
			present.Record{present.CountCell("games", sweep.Games), present.CountCell("shots", c.Shots), present.CountCell("hits", c.Hits)},
			present.EstimateCells("points", c.Points), present.EstimateCells("targets", c.Targets),
			present.EstimateCells("accuracy", c.Accuracy), present.EstimateCells("points_per_target", c.PointsPerTarget))
		if c.Gain != nil {
			record = append(record, present.EstimateCells("gain_points", c.Gain.Points)...)
		}
		record = append(record, present.NumberCell("round_trip_ms", c.RoundTripMS), present.CountCell("ended_early", c.EndedEarly))
		records = append(records, append(record, extentCells(sweep.Seed, sweep.Partial)...))
	}
	return records
}
