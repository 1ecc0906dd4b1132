package report

import (
	"cmp"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

type rangeComparisonDocument struct {
	FormatVersion int                `json:"format_version"`
	Runs          []rangeRunDocument `json:"runs"`
	Differences   []rangeDifference  `json:"differences"`
	Pairs         []rangeDifference  `json:"pairs"`
	Conclusion    string             `json:"conclusion"`
	Notes         []string           `json:"notes"`
}

type rangeDifference struct {
	Baseline     string `json:"baseline"`
	Compensation string `json:"compensation"`
	results.Gain
	PHolm results.Number `json:"p_holm"`
}

// OfRangeComparison reports the same games under two or more compensations.
func OfRangeComparison(sweep results.RangeSweep) Report {
	pairs := lists.Each(sweep.Pairs, func(p results.Pair) rangeDifference { return rangeDifference{p.Baseline, p.Policy, p.Gain, p.PHolm} })
	document := rangeComparisonDocument{
		FormatVersion: formatVersion, Differences: pairs[:len(sweep.Conditions)-1], Pairs: pairs, Conclusion: rangeConclusion(sweep), Notes: rangeNotes(sweep),
	}
	for i := range sweep.Conditions {
		document.Runs = append(document.Runs, rangeRun(sweep, i))
	}
	points := lists.Each(pairs, func(d rangeDifference) results.Estimate { return d.Points })
	percents := lists.Each(pairs, func(d rangeDifference) results.Estimate { return d.Percent })
	page := slices.Concat(table.Page{
		rangeHeading(sweep, "of the target range under each compensation"), compensationsTable(sweep),
		table.Table{
			present.WordsOf("Gain of", pairs, func(d rangeDifference) string { return d.Compensation + " over " + d.Baseline }),
			present.Signed(present.EstimateColumn("Score", points), points),
			present.Signed(present.EstimateColumn("Percent", percents), percents),
			present.ColumnOf("p, by Holm", pairs, func(d rangeDifference) string { return present.PValue(d.PHolm) }),
		},
		table.Paragraph(document.Conclusion),
	}, present.Paragraphs("Note: ", document.Notes))
	return Of(present.Parts{
		Page: present.Ready(page), Document: present.Ready[any](document), Records: present.Ready(RangeRecords(sweep)), Notes: document.Notes,
		Web: func() webpage.Page {
			return webpage.Page{Title: "The target range: compensations compared", Sections: []webpage.Section{
				{Blocks: []webpage.Block{page, compensationsFigure(sweep)}},
			}}
		},
	})
}

func compensationsFigure(sweep results.RangeSweep) figure.Figure {
	f := figure.Figure{Name: "compensations", Title: "A model player under each compensation", Caption: present.ErrorBars}
	for _, m := range rangeMeasures(sweep) {
		chart := figure.Chart{Title: m.label, X: figure.Axis{Categories: []string{""}}, Y: figure.Axis{Label: m.label, Includes: []float64{0}}}
		for i, condition := range sweep.Conditions {
			chart.Series = append(chart.Series, figure.Series{Name: condition.Compensation, Points: []figure.Point{present.PointAt(0, m.of(i))}})
		}
		f.Panels = append(f.Panels, chart)
	}
	return f
}

// rangeConclusion names the highest score, and those that cannot be told from it.
func rangeConclusion(sweep results.RangeSweep) string {
	best := slices.MaxFunc(sweep.Conditions, func(a, b results.RangeCondition) int { return cmp.Compare(a.Points.Mean, b.Points.Mean) }).Compensation
	tied := []string{best}
	for _, pair := range sweep.Pairs {
		switch {
		case pair.PHolm.Significant():
		case pair.Baseline == best:
			tied = append(tied, pair.Policy)
		case pair.Policy == best:
			tied = append(tied, pair.Baseline)
		}
	}
	switch len(tied) {
	case 1:
		return "The model player scores most with " + best + "."
	case len(sweep.Conditions):
		return "These games show no compensation to be better than the others."
	default:
		return "The model player scores most with " + prose.List(tied, "and") + ", which these games cannot tell apart."
	}
}
