package report

import (
	"fmt"

	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

// fitFigures plots the groups in order of rank, a few to a chart, and then their slopes.
func fitFigures(fits results.Fits, groups []fitDocument) []webpage.Block {
	const groupsPerChart, slopesPerChart, mostPoints = 5, 20, 1000
	shown := min(len(groups), groupsPerChart*2*mostPanels)
	label, names := table.Labeller(fits.X, fits.Y), groupLabels(groups)
	x, y := label(fits.X), label(fits.Y)
	curves := figure.Figure{Name: "fits", Title: y + " against " + x, Caption: "The groups are in order of rank, the steepest fall first."}
	if shown < len(groups) {
		curves.Caption += fmt.Sprintf(" These are the first %d of %s.", shown, present.Count(len(groups)))
	}
	var charts []figure.Chart
	thinned := false
	for i, group := range fits.Groups[:shown] {
		if i%groupsPerChart == 0 {
			charts = append(charts, figure.Chart{X: figure.Axis{Label: x}, Y: figure.Axis{Label: y}})
		}
		series := figure.Series{Name: names[i], Curves: present.FitCurves(group.Line, group.Exponential)}
		kept := min(len(group.Points), mostPoints/min(shown, groupsPerChart))
		for k := range kept {
			p := group.Points[k*(len(group.Points)-1)/max(1, kept-1)]
			series.Points = append(series.Points, figure.Point{X: p.X, Y: p.Y})
		}
		thinned = thinned || kept < len(group.Points)
		charts[len(charts)-1].Series = append(charts[len(charts)-1].Series, series)
	}
	if thinned {
		curves.Caption += " Only an even sample of a large group's rows is drawn; its fits use them all."
	}
	curves.Panels = figure.SharingY(charts...)
	if len(groups) == 1 {
		curves.Caption = "Both curves are least-squares fits of y itself."
		return []webpage.Block{curves}
	}

	slopes, ranks := figure.Series{}, figure.Axis{Label: "Rank"}
	for i, group := range fits.Groups[:shown] {
		place := group.Rank
		switch {
		case shown <= groupsPerChart:
			place = i
			ranks.Label = ""
			ranks.Categories = append(ranks.Categories, names[i])
		case shown <= slopesPerChart:
			place = i
			ranks.Categories = append(ranks.Categories, present.Fixed(groups[i].Rank, 0))
		}
		slopes.Points = append(slopes.Points, present.PointAt(float64(place), results.Estimate{Mean: results.Number(group.Line.Slope), CI95: group.SlopeCI95}))
	}
	return []webpage.Block{curves, figure.Figure{
		Name: "slopes", Title: "The lines' slopes", Caption: present.ErrorBars + " The table below gives each group's rank.",
		Panels: []figure.Panel{figure.Chart{X: ranks, Y: figure.Axis{Label: y + " per " + x, Includes: []float64{0}}, Series: []figure.Series{slopes}}},
	}}
}
