package report

import (
	"cmp"
	"fmt"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

func boundName(bound *results.Bound) string {
	return prose.Either(bound.Exact, "best possible", "upper bound")
}

// shareOf returns a run's share of the bound, which is undefined if it has none.
func shareOf(run results.Run) results.Estimate {
	if run.ShareOfBound == nil {
		return results.Estimate{Mean: results.Undefined(), CI95: results.Undefined()}
	}
	return *run.ShareOfBound
}

// boundPage sets each policy beside the bound, if the comparison has one.
func boundPage(c results.Comparison) table.Page {
	if c.Bound == nil {
		return nil
	}
	names := append(lists.Each(c.Runs, func(run results.Run) string { return run.Policy }), boundName(c.Bound))
	points := append(lists.Each(c.Runs, func(run results.Run) results.Estimate { return run.Points }), c.Bound.Points)
	shares := lists.Each(c.Runs, func(run results.Run) results.Estimate { return present.InPercent(shareOf(run)) })
	return table.Page{
		table.Table{
			{Header: "Policy", Cells: names, Words: true},
			present.EstimateColumn("Points a game", points),
			present.EstimateColumn("Share of the bound, %", append(shares, shareOf(results.Run{}))),
		},
		table.Paragraph(boundSentences(c)),
	}
}

func boundSentences(c results.Comparison) string {
	text := "The bound is the most that any order and drops could have scored in these games, knowing the future."
	if !c.Bound.Exact {
		text = fmt.Sprintf("With %s the best score cannot be worked out exactly, so this is a proven upper bound: "+
			"the score of an easier game, in which a command may arrive as late as suits it, with no loss%s. It may be far above what any order could score.",
			c.Bound.Obstacle, prose.Either(c.Runs[0].Setting.Streaks, " and at the highest multiplier", ""))
	}
	text += " Part of what is left is knowledge that no client has: the saucer's coming speeds, and each packet's fate."
	unbounded := lists.Where(c.Runs, func(run results.Run) bool { return run.ShareOfBound == nil })
	if unbounded != nil {
		names := lists.Each(unbounded, func(run results.Run) string { return run.Policy })
		text += " It does not hold for " + prose.List(names, "or") + ", whose packets or player are not the config's."
	}
	return text
}

// boundCells are empty for a comparison with no bound.
func boundCells(bound *results.Bound, run results.Run) present.Record {
	if bound == nil {
		return nil
	}
	return slices.Concat(present.EstimateCells("bound_points", bound.Points),
		present.Record{present.BoolCell("bound_exact", bound.Exact)}, present.EstimateCells("share_of_bound", shareOf(run)))
}

func boundFigure(c results.Comparison) figure.Figure {
	var names []string
	var points []figure.Point
	add := func(name string, estimate results.Estimate, share results.Number) {
		point := present.PointAt(float64(len(points)), estimate)
		point.Label = present.Fixed(estimate.Mean, 0)
		if share.Defined() {
			point.Label += " (" + present.Fixed(100*share, 0) + "%)"
		}
		names, points = append(names, name), append(points, point)
	}
	for _, run := range c.Runs {
		add(run.Policy, run.Points, shareOf(run).Mean)
	}
	add(boundName(c.Bound)+", knowing the future", c.Bound.Points, results.Undefined())
	const roomForLabels = 1.3
	highest := slices.MaxFunc(points, func(a, b figure.Point) int { return cmp.Compare(a.Y, b.Y) }).Y
	return figure.Figure{
		Name: "bound", Title: "Each policy against the bound", Caption: "In brackets is its share of the bound. " + present.ErrorBars,
		Panels: []figure.Panel{figure.Chart{
			X: figure.Axis{Categories: table.Labels(names)}, Y: figure.Axis{Label: "Points a game", Includes: []float64{0, roomForLabels * highest}},
			Series: []figure.Series{{Points: points}}, Sideways: true,
		}},
	}
}
