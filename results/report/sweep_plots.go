package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
	"saucerhunt/results/webpage"
)

// These keep a plot readable, and the plots of a huge grid few.
const (
	mostSeries          = 12
	mostPanels          = 12
	mostWeaponsWithPlot = 8
)

// A layout says which axis runs across a chart and which, if any, picks the
// series. The others pick the panel.
type layout struct{ across, series int }

func (g grid) figures() []webpage.Block {
	l := layout{across: longestAxis(g.axes), series: g.comparedAxis}
	if l.series < 0 || l.series == l.across {
		leftOut := []int{l.across}
		for i, axis := range g.axes {
			if len(axis.Values) > mostSeries {
				leftOut = append(leftOut, i)
			}
		}
		l.series = longestAxis(g.axes, leftOut...)
	}
	blocks := lists.Each(slices.Concat(g.primary, g.flows, g.details[:min(len(g.details), mostWeaponsWithPlot)]),
		func(m measure) webpage.Block { return l.figure(g.axes, m) })
	if len(g.details) > mostWeaponsWithPlot {
		blocks = append(blocks, table.Page{table.Paragraph(fmt.Sprintf("Only the first %d "+prose.Either(g.ofWorth, "figures of flows", "weapons")+" are plotted; the data files hold them all.", mostWeaponsWithPlot))})
	}
	return blocks
}

func (l layout) figure(axes vary.Axes, m measure) figure.Figure {
	f := figure.Figure{Name: m.name, Title: m.label + " against " + axes[l.across].Key, Caption: present.ErrorBars}
	if m.signed {
		f.Caption = "The gain is in " + m.unit + " a game, paired game by game. " + present.ErrorBars
	}
	starts := conditionsAtFirst(axes, l.across)
	if l.series >= 0 {
		starts = conditionsAtFirst(axes, l.across, l.series)
	}
	if all := starts; len(all) > mostPanels {
		f.Caption += fmt.Sprintf(" These are %d of the %s panels, evenly spread; the data files hold them all.", mostPanels, present.Count(len(all)))
		starts = nil
		for i := range mostPanels {
			starts = append(starts, all[i*(len(all)-1)/(mostPanels-1)])
		}
	}
	f.Panels = figure.SharingY(lists.Each(starts, func(start int) figure.Chart { return l.chart(axes, m, start) })...)
	return f
}

func (l layout) chart(axes vary.Axes, m measure, start int) figure.Chart {
	across := axes[l.across]
	var fixed []string
	for i, axis := range axes {
		if i != l.across && i != l.series {
			fixed = append(fixed, axis.Key+" = "+string(axes.Value(start, i)))
		}
	}
	chart := figure.Chart{Title: strings.Join(fixed, ", "), X: figure.Axis{Label: across.Key}, Y: figure.Axis{Label: m.label, Includes: []float64{0}}}
	switch {
	case m.signed:
		chart.Y.Label += " (" + m.unit + " a game)"
	case m.percent:
		chart.Y.Bounds = &figure.Bounds{High: 100}
	case !slices.ContainsFunc(conditionsAtFirst(axes), func(i int) bool { return m.of(i).Mean < 0 }):
		chart.Y.Bounds = &figure.Bounds{High: math.Inf(1)}
	}
	if !isNumeric(across) {
		chart.X.Categories = table.Labels(across.Texts())
	}
	seriesFrom := func(name string, first int) figure.Series {
		series := figure.Series{Name: name, Joined: isNumeric(across)}
		for i, value := range across.Values {
			x := float64(i)
			if series.Joined {
				x, _ = value.Number()
			}
			series.Points = append(series.Points, present.PointAt(x, m.of(first+i*axes.Stride(l.across))))
		}
		return series
	}
	if l.series < 0 {
		chart.Series = []figure.Series{seriesFrom("", start)}
		return chart
	}
	chart.LegendTitle, chart.Ordered = axes[l.series].Key, isNumeric(axes[l.series])
	for i, name := range table.Labels(axes[l.series].Texts()) {
		chart.Series = append(chart.Series, seriesFrom(name, start+i*axes.Stride(l.series)))
	}
	return chart
}
