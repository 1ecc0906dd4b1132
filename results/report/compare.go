package report

import (
	"fmt"
	"math"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/table"
	"saucerhunt/results"
)

type comparisonDocument struct {
	FormatVersion int                  `json:"format_version"`
	Partial       bool                 `json:"partial"`
	Runs          []runDocument        `json:"runs"`
	Differences   []differenceDocument `json:"differences"`
}

type differenceDocument struct {
	results.Difference
	Cause      string `json:"cause,omitempty"`
	Conclusion string `json:"conclusion"`
}

// OfComparison reports several policies side by side.
func OfComparison(comparison results.Comparison) Report {
	runs := comparison.Runs
	report := Report{notes: notesOn(runs...), records: comparisonRecords(comparison)}
	document := comparisonDocument{FormatVersion: formatVersion, Partial: runs[0].Partial, Runs: each(runs, documentOf)}

	report.page = table.Page{
		table.Paragraph(heading(runs[0], "under each policy")),
		sideBySide(runs),
		table.Paragraph(choicesSentence(runs)),
	}
	for _, run := range runs {
		if run.Lines != nil {
			report.page = append(report.page, linesTable(run))
		}
	}
	report.page = append(report.page, paragraphs("Note: ", report.notes)...)
	for i, difference := range comparison.Differences {
		verdict := differenceDocument{difference, cause(difference, runs[0].Setting), conclusion(difference, runs[0], runs[i+1])}
		document.Differences = append(document.Differences, verdict)
		report.page = append(report.page, gainsTable(difference))
		if verdict.Cause != "" {
			report.page = append(report.page, table.Paragraph(verdict.Cause))
		}
		report.page = append(report.page, table.Paragraph(verdict.Conclusion))
	}
	report.document = document
	return report
}

func sideBySide(runs []results.Run) table.Table {
	columns := table.Table{namesColumn(runs[0], "Total")}
	for _, run := range runs {
		columns = append(columns, accuracyColumn("Accuracy %\n"+run.Policy, run, runs...))
	}
	for _, run := range runs {
		columns = append(columns, pointsColumn("Points a game\n"+run.Policy, run, runs...))
	}
	for _, run := range runs {
		columns = append(columns, waitColumn("Mean wait ms\n"+run.Policy, run, func(s results.Spread) results.Number { return s.Mean }))
	}
	return columns
}

func choicesSentence(runs []results.Run) string {
	sentences := each(runs, func(run results.Run) string {
		if run.Uplink.Sends == 0 {
			return "no sends under " + run.Policy
		}
		return fmt.Sprintf("%s of sends under %s", percentOf(run.Uplink.ContendedShare), run.Policy)
	})
	return "The queue had a choice in " + prose.List(sentences, "and") + "."
}

func linesTable(run results.Run) table.Table {
	// Enough decimals to tell the gentlest slope from flat.
	decimals := 3
	for _, line := range run.Lines {
		if slope := math.Abs(100 * float64(line.SlopePerMS)); slope > 0 {
			decimals = min(9, max(decimals, 1-int(math.Floor(math.Log10(slope)))))
		}
	}
	place := func(line results.Line) string {
		steeper := 0
		for _, other := range run.Lines {
			if other.SlopePerMS < line.SlopePerMS {
				steeper++
			}
		}
		return count(steeper + 1)
	}
	names := columnOf("Lines fitted\nfor "+run.Policy, run.Lines, func(l results.Line) string { return l.Weapon })
	names.Words = true
	return table.Table{
		names,
		columnOf("Points a shot\nwith no delay", run.Lines, func(l results.Line) string { return fixed(l.Intercept, decimals) }),
		columnOf("Change for each\n100 ms of delay", run.Lines, func(l results.Line) string { return fixed(100*l.SlopePerMS, decimals) }),
		columnOf("r", run.Lines, func(l results.Line) string { return fixed(l.R, 2) }),
		columnOf("Place in\nthe queue", run.Lines, place),
	}
}

func gainsTable(difference results.Difference) table.Table {
	gains := []results.Gain{difference.Gain, difference.NoGap, difference.SaucersSurvive}
	points := each(gains, func(g results.Gain) results.Estimate { return g.Points })
	percents := each(gains, func(g results.Gain) results.Estimate { return g.Percent })
	return table.Table{
		{
			Header: fmt.Sprintf("Gain of %s over %s", difference.Policy, difference.Baseline),
			Cells:  []string{"as configured", "with no gap", "with saucers that survive hits"},
			Words:  true,
		},
		signed(estimateColumn("Points a game", points), points),
		signed(estimateColumn("Percent", percents), percents),
		columnOf("p", gains, func(g results.Gain) string { return pValue(g.P) }),
	}
}
