package report

import (
	"fmt"
	"math"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

type comparisonDocument[Run, Difference any] struct {
	FormatVersion int            `json:"format_version"`
	Partial       bool           `json:"partial"`
	Runs          []Run          `json:"runs"`
	Differences   []Difference   `json:"differences"`
	Ranking       []standing     `json:"ranking"`
	Pairs         []results.Pair `json:"pairs"`
	Bound         *results.Bound `json:"bound,omitempty"`
	Conclusion    string         `json:"conclusion"`
}

type differenceDocument struct {
	results.Difference
	Cause      string `json:"cause,omitempty"`
	Conclusion string `json:"conclusion"`
}

// OfComparison reports several policies, or several players, side by side.
func OfComparison(comparison results.Comparison) Report {
	if comparison.Runs[0].Weapons == nil {
		return ofMessagesComparison(comparison)
	}
	runs, ranking := comparison.Runs, rankingOf(comparison)
	notes := notesOn(runs...)
	document := comparisonDocument[runDocument, differenceDocument]{
		FormatVersion: formatVersion, Partial: runs[0].Partial, Runs: lists.Each(runs, documentOf), Ranking: ranking, Pairs: comparison.Pairs,
		Bound: comparison.Bound,
	}
	var shortfalls []string
	for i, difference := range comparison.Differences {
		judged := difference
		if len(runs) > 2 {
			judged.P = difference.PHolm
		}
		if len(runs) > 2 && fallsShort(judged) {
			shortfalls = append(shortfalls, fmt.Sprintf("The %s policy scores %s less than %s. %s",
				judged.Policy, sizeOf(judged.Gain), judged.Baseline, shortfall(runs[0], runs[i+1])))
		}
		document.Differences = append(document.Differences, differenceDocument{difference, cause(judged, runs[0].Setting), conclusion(judged, runs[0], runs[i+1])})
	}

	page := table.Page{table.Paragraph(comparisonHeading(runs[0]))}
	var verdict table.Page
	if len(runs) == 2 {
		page = append(page, sideBySide(runs), table.Paragraph(choicesSentence(runs)))
		for _, run := range runs {
			if run.Lines != nil && !run.ByPlayer {
				page = append(page, linesTable(run))
				page = append(page, placesSentence(run)...)
			}
		}
		only := document.Differences[0]
		document.Conclusion = only.Conclusion
		verdict = table.Page{gainsTable(only.Difference)}
		if only.Cause != "" {
			verdict = append(verdict, table.Paragraph(only.Cause))
		}
	} else {
		page = append(page, pointsByWeapon(runs))
		document.Conclusion, verdict = rankingSentence(comparison, ranking), rankingTables(comparison, ranking)
	}
	for _, run := range runs {
		if !run.ByPlayer {
			page = append(page, tuningSentence(run)...)
		}
	}
	page = slices.Concat(overloadPage(runs[0]), page, present.Paragraphs("Note: ", notes), verdict, boundPage(comparison),
		flowsTable(runs...), totalsTable(runs...), table.Page{table.Paragraph(document.Conclusion)})
	for _, caveat := range append(shortfalls, winnerCaveat(runs), costToFlows(runs)) {
		if caveat != "" {
			page = append(page, table.Paragraph(caveat))
			document.Conclusion = document.Conclusion + " " + caveat
		}
	}
	return Of(present.Parts{
		Page: present.Ready(page), Document: present.Ready[any](document), Records: present.Ready(comparisonRecords(comparison)), Notes: notes,
		Web: func() webpage.Page { return comparisonPage(comparison, document, page) },
	})
}

func comparisonHeading(first results.Run) string {
	if !first.ByPlayer {
		return heading(first, "under each policy")
	}
	first.Setting.Player = ""
	return heading(first, "with each player, under "+first.Policy)
}

func pointsByWeapon(runs []results.Run) table.Table {
	columns := table.Table{namesColumn(runs[0], "Total")}
	columns[0].Header = "Points a game"
	for _, run := range runs {
		points := append(lists.Each(run.Weapons, func(w results.Weapon) results.Number { return w.Points.Mean }), run.Points.Mean)
		columns = append(columns, present.ColumnOf(run.Name(), points, func(n results.Number) string { return present.Fixed(n, 1) }))
	}
	return columns
}

func sideBySide(runs []results.Run) table.Table {
	columns := table.Table{namesColumn(runs[0], "Total")}
	for _, run := range runs {
		columns = append(columns, accuracyColumn("Accuracy %\n"+run.Name(), run, runs...))
	}
	for _, run := range runs {
		columns = append(columns, pointsColumn("Points a game\n"+run.Name(), run, runs...))
	}
	for _, run := range runs {
		columns = append(columns, waitColumn("Mean wait ms\n"+run.Name(), run, func(s results.Spread) results.Number { return s.Mean }))
	}
	return columns
}

func choicesSentence(runs []results.Run) string {
	sentences := lists.Each(runs, func(run results.Run) string {
		if run.Uplink.Sends == 0 {
			return "no sends " + termsOf(run).with + " " + run.Name()
		}
		return fmt.Sprintf("%s of sends %s %s", present.PercentOf(run.Uplink.ContendedShare), termsOf(run).with, run.Name())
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
	names := present.WordsOf("Lines fitted\nfor "+run.Name(), run.Lines, func(l results.Line) string { return l.Weapon })
	columns := table.Table{
		names,
		present.ColumnOf("Points a shot\nwith no delay", run.Lines, func(l results.Line) string { return present.Fixed(l.Intercept, decimals) }),
		present.ColumnOf("Change for each\n100 ms of delay", run.Lines, func(l results.Line) string { return present.Fixed(100*l.SlopePerMS, decimals) }),
		present.ColumnOf("r", run.Lines, func(l results.Line) string { return present.Fixed(l.R, 2) }),
	}
	// An exponential's slope changes as a command waits, and background flows take places too.
	if run.Setting.Model == "exponential" {
		columns[2].Header = "Change for 100 ms,\nat the latency"
		return columns[:3]
	} else if run.Flows != nil {
		return columns
	}
	return append(columns, present.ColumnOf("Place in\nthe queue", run.Lines, func(l results.Line) string { return present.Count(l.Place) }))
}

// placesSentence explains an order that is not that of the slopes shown.
func placesSentence(run results.Run) table.Page {
	for _, a := range run.Lines {
		overruled := func(b results.Line) bool { return a.SlopePerMS < b.SlopePerMS && a.Place >= b.Place }
		switch {
		case a.Place == 0 || !slices.ContainsFunc(run.Lines, overruled):
		case run.Setting.DiesOnHit:
			return table.Page{table.Paragraph("Where lines do not clearly fall, or noise could explain their difference, the heavier weapon goes first.")}
		default:
			return table.Page{table.Paragraph("Where noise could explain the difference between two lines, their commands keep their order of arrival.")}
		}
	}
	return nil
}

func gainsTable(difference results.Difference) table.Table {
	gains := []results.Gain{difference.Gain, difference.NoGap, difference.SaucersSurvive}
	if difference.Player != "" {
		gains = gains[:1]
	}
	points := lists.Each(gains, func(g results.Gain) results.Estimate { return g.Points })
	percents := lists.Each(gains, func(g results.Gain) results.Estimate { return g.Percent })
	return table.Table{
		{
			Header: fmt.Sprintf("Gain of %s over %s", difference.Rival(), difference.Baseline),
			Cells:  []string{"as configured", "with no gap", "with saucers that survive hits"}[:len(gains)],
			Words:  true,
		},
		present.Signed(present.EstimateColumn("Points a game", points), points),
		present.Signed(present.EstimateColumn("Percent", percents), percents),
		present.ColumnOf("p", gains, func(g results.Gain) string { return present.PValue(g.P) }),
	}
}
