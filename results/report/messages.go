package report

import (
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

// This file reports runs of flows alone, whose points are their worth.

type messagesDocument struct {
	FormatVersion int                 `json:"format_version"`
	Games         int                 `json:"games"`
	Partial       bool                `json:"partial"`
	Seed          uint64              `json:"seed"`
	Policy        string              `json:"policy"`
	Setting       results.LinkSetting `json:"setting"`
	Worth         results.Estimate    `json:"worth"`
	Flows         []results.Flow      `json:"flows"`
	Uplink        results.Load        `json:"uplink"`
	Remedies      []results.Remedy    `json:"remedies,omitempty"`
	Tuning        *results.Tuning     `json:"tuning,omitempty"`
	Notes         []string            `json:"notes"`
	Warnings      []string            `json:"warnings,omitempty"`
}

func messagesDocumentOf(run results.Run) messagesDocument {
	return messagesDocument{
		formatVersion, run.Games, run.Partial, run.Seed, run.Policy, run.Setting.LinkSetting, run.Points,
		run.Flows, run.Uplink.Load, run.Remedies, run.Tuning, messagesNotes(run), run.Warnings,
	}
}

func messagesNotes(runs ...results.Run) []string {
	notes := append([]string{}, extentNotes(runs[0].Games, runs[0].Partial, "")...)
	if runs[0].Games == 1 {
		notes = append(notes, oneGameNote)
	}
	if note := unkeptNote(runs); note != "" {
		notes = append(notes, note)
	}
	return notes
}

func ofMessagesRun(run results.Run) Report {
	document := messagesDocumentOf(run)
	total := "Under " + run.Policy + ", the messages are worth " + present.WithInterval(run.Points, " a game") + "."
	if starved := starvedAmong(run.Flows); starved != "" {
		total += " It starves " + starved + "."
	}
	page := slices.Concat(overloadPage(run), table.Page{table.Paragraph(heading(run, "under "+run.Policy)), agesTable(run)},
		tuningSentence(run), present.Paragraphs("Note: ", document.Notes), table.Page{table.Paragraph(total)})
	return Of(present.Parts{Page: present.Ready(page), Document: present.Ready[any](document), Records: present.Ready(messagesRecords(run)), Notes: document.Notes})
}

func ofMessagesComparison(c results.Comparison) Report {
	runs, ranking, notes := c.Runs, rankingOf(c), messagesNotes(c.Runs...)
	conclusion := rankingSentence(c, ranking)
	if caveat := winnerCaveat(runs); caveat != "" {
		conclusion += " " + caveat
	}
	document := comparisonDocument[messagesDocument, results.Difference]{
		FormatVersion: formatVersion, Partial: runs[0].Partial, Runs: lists.Each(runs, messagesDocumentOf),
		Differences: c.Differences, Ranking: ranking, Pairs: c.Pairs, Conclusion: conclusion,
	}

	figures := table.Page{table.Paragraph(comparisonHeading(runs[0])), agesTable(runs...)}
	for _, run := range runs {
		figures = append(figures, tuningSentence(run)...)
	}
	figures = slices.Concat(figures, present.Paragraphs("Note: ", notes), rankingTables(c, ranking))
	verdict := table.Page{table.Paragraph(conclusion), table.Paragraph(shipSentence(ranking[0].Policy, runs))}
	return Of(present.Parts{
		Page: present.Ready(slices.Concat(overloadPage(runs[0]), figures, verdict)), Document: present.Ready[any](document),
		Records: present.Ready(messagesComparisonRecords(c)), Notes: notes,
		Web: func() webpage.Page {
			return webpage.Page{Title: "Messages under " + prose.List(lists.Each(runs, results.Run.Name), "and"), Sections: []webpage.Section{
				{Blocks: []webpage.Block{append(overloadPage(runs[0]), verdict...), worthFigure(runs), flowsFigure(runs)}},
				{Heading: "The figures", Blocks: []webpage.Block{figures}},
			}}
		},
	})
}

func shipSentence(best string, runs []results.Run) string {
	if slices.ContainsFunc(runs, func(r results.Run) bool { return r.Policy == best && r.PolicyIsOwn }) {
		return "To ship " + best + ", write it as an uplink.Policy: export takes only the built-in policies."
	}
	return "To ship " + best + ", with your CONFIG and any --set flags: saucerhunt export CONFIG --policy " + best
}

func worthFigure(runs []results.Run) figure.Figure {
	bars := barsByRun("", "Worth a game", runs, func(run results.Run) results.Estimate { return run.Points })
	return figure.Figure{Name: "worth", Title: "The worth of all flows", Caption: present.ErrorBars, Panels: []figure.Panel{bars}}
}

func flowsFigure(runs []results.Run) figure.Figure {
	f := figure.Figure{Name: "flows", Title: "Each flow's worth under each policy", Caption: present.ErrorBars}
	for i, flow := range runs[0].Flows {
		f.Panels = append(f.Panels, barsByRun(table.Label(flow.Name), "Worth a game", runs, func(run results.Run) results.Estimate { return run.Flows[i].Worth }))
	}
	return f
}

// messageCells are a flow's part of a row.
func messageCells(flow results.Flow, total results.Estimate, load results.Load) present.Record {
	return slices.Concat(present.Record{
		present.CountCell("messages", flow.Messages), present.CountCell("arrived", flow.Arrived), present.CountCell("dropped", flow.Dropped),
		present.CountCell("lost", flow.Lost), present.CountCell("unsent", flow.Unsent), present.NumberCell("delivered_share", flow.Delivered),
		present.NumberCell("age_median_ms", flow.MedianAgeMS), present.NumberCell("age_p95_ms", flow.P95AgeMS),
	}, present.EstimateCells("worth", flow.Worth), present.EstimateCells("total_worth", total), present.Record{present.NumberCell("load", load.Load)})
}

func gainCells(gain results.Gain) present.Record {
	return slices.Concat(present.EstimateCells("gain_worth", gain.Points), present.EstimateCells("gain_percent", gain.Percent))
}

func messagesRecords(run results.Run) []present.Record {
	return lists.Each(run.Flows, func(flow results.Flow) present.Record {
		names := present.Record{present.TextCell("policy", run.Policy), present.TextCell("flow", flow.Name), present.CountCell("games", run.Games)}
		return slices.Concat(names, extentCells(run.Seed, run.Partial), messageCells(flow, run.Points, run.Uplink.Load))
	})
}

func messagesComparisonRecords(c results.Comparison) []present.Record {
	var records []present.Record
	for i, difference := range withBaseline(c.Differences) {
		for _, row := range messagesRecords(c.Runs[i]) {
			tests := present.Record{present.NumberCell("p", difference.P), present.NumberCell("p_holm", difference.PHolm)}
			records = append(records, slices.Concat(row, gainCells(difference.Gain), tests))
		}
	}
	return records
}
