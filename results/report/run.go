package report

import (
	"fmt"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

// OfRun reports one run.
func OfRun(run results.Run) Report {
	if run.Weapons == nil {
		return ofMessagesRun(run)
	}
	document := documentOf(run)
	page := table.Page{
		table.Paragraph(heading(run, "under "+run.Policy)),
		table.Table{
			namesColumn(run, "Total"),
			countColumn("Shots", run, func(c results.Counts) int64 { return c.Shots }),
			countColumn("Hits", run, func(c results.Counts) int64 { return c.Hits }),
			countColumn("Misses", run, func(c results.Counts) int64 { return c.Misses }),
			countColumn("Beaten", run, func(c results.Counts) int64 { return c.Beaten }),
			countColumn("Lost", run, func(c results.Counts) int64 { return c.Lost }),
			accuracyColumn("Accuracy %", run),
			pointsColumn("Points a game", run),
		},
		table.Table{
			namesColumn(run),
			waitColumn("Mean wait ms", run, func(s results.Spread) results.Number { return s.Mean }),
			waitColumn("95th percentile", run, func(s results.Spread) results.Number { return s.P95 }),
			waitColumn("Longest", run, func(s results.Spread) results.Number { return s.Max }),
		},
		table.Paragraph(queueSentence(run.Uplink)),
	}
	page = slices.Concat(overloadPage(run), page, flowsTable(run), totalsTable(run), tuningSentence(run), present.Paragraphs("Note: ", document.Notes))
	return Of(present.Parts{Page: present.Ready(page), Document: present.Ready[any](document), Records: present.Ready(recordsOf(run)), Notes: document.Notes})
}

func queueSentence(uplink results.Uplink) string {
	if uplink.Sends == 0 {
		return "No command was sent."
	}
	return fmt.Sprintf("The queue had a choice in %s of %s, and held at most %s.",
		present.PercentOf(uplink.ContendedShare), present.Counted(uplink.Sends, "send"), present.Counted(uplink.MaxDepth, "command"))
}

func namesColumn(run results.Run, lastRows ...string) table.Column {
	names := lists.Each(run.Weapons, func(w results.Weapon) string { return w.Name })
	return table.Column{Header: "Weapon", Cells: append(names, lastRows...), Words: true}
}

// countColumn, like pointsColumn, ends in the total of all weapons.
func countColumn(header string, run results.Run, of func(results.Counts) int64) table.Column {
	counts := lists.Each(run.Weapons, func(w results.Weapon) int64 { return of(w.Counts) })
	var total int64
	for _, n := range counts {
		total += n
	}
	return present.ColumnOf(header, append(counts, total), present.Count)
}

func accuracyColumn(header string, run results.Run, beside ...results.Run) table.Column {
	percents := func(run results.Run) []results.Estimate {
		return lists.Each(run.Weapons, func(w results.Weapon) results.Estimate { return present.InPercent(w.Accuracy) })
	}
	return present.EstimateColumn(header, percents(run), lists.Each(beside, percents)...)
}

func pointsColumn(header string, run results.Run, beside ...results.Run) table.Column {
	points := func(run results.Run) []results.Estimate {
		return append(lists.Each(run.Weapons, func(w results.Weapon) results.Estimate { return w.Points }), run.Points)
	}
	return present.EstimateColumn(header, points(run), lists.Each(beside, points)...)
}

func waitColumn(header string, run results.Run, of func(results.Spread) results.Number) table.Column {
	return present.ColumnOf(header, run.Weapons, func(w results.Weapon) string { return present.Fixed(of(w.WaitMS), 1) })
}

type runDocument struct {
	FormatVersion int `json:"format_version"`
	results.Run
	Notes []string `json:"notes"`
}

func documentOf(run results.Run) runDocument {
	return runDocument{FormatVersion: formatVersion, Run: run, Notes: notesOn(run)}
}
