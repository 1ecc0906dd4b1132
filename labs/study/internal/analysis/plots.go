package analysis

import (
	"cmp"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
)

func (a Analysis) figure(name, title string, measures []measure) figure.Figure {
	return figure.Figure{
		Name: name, Title: a.marked(title), Caption: "Means over participants. " + present.ErrorBars,
		Panels: lists.Each(measures, func(m measure) figure.Panel { return a.chart(m) }),
	}
}

// xAxisFactor returns the factor for the X axis: the latency, or else the first with numeric levels, or else −1.
func xAxisFactor(plan design.Plan) int {
	numeric := func(f design.Factor) bool {
		_, isNumber := vary.Value(f.Levels[0]).Number()
		return isNumber && f.Key != design.NamedKey && len(f.Levels) > 1
	}
	if f := plan.FactorOf(design.LatencyKey); f >= 0 && numeric(plan.Factors[f]) {
		return f
	}
	return slices.IndexFunc(plan.Factors, numeric)
}

func (a Analysis) chart(m measure) figure.Chart {
	chart := figure.Chart{Title: a.marked(m.label), Y: figure.Axis{Label: m.label}}
	switch {
	case m.rating:
		chart.Y = figure.Axis{Label: "Rating, from 1 to 5", Includes: []float64{1, design.ScalePoints}, Bounds: &figure.Bounds{Low: 1, High: design.ScalePoints}}
	case m.share:
		chart.Y.Bounds = &figure.Bounds{High: 100}
	}
	f := xAxisFactor(a.plan)
	if f < 0 {
		var bars figure.Series
		for i, mean := range a.meansOf(m) {
			chart.X.Categories = append(chart.X.Categories, a.label(mean.Condition))
			bars.Points = append(bars.Points, present.PointAt(float64(i), m.shown(mean.Estimate)))
		}
		chart.X.Label, chart.Series = "Condition", []figure.Series{bars}
		if !m.rating {
			chart.Y.Includes = []float64{0}
		}
		return chart
	}
	chart.X.Label = a.plan.Factors[f].Key
	if chart.X.Label == design.LatencyKey {
		chart.X.Label = "Round trip (ms)"
	}
	for _, mean := range a.meansOf(m) {
		condition := a.plan.Conditions[mean.condition]
		name := cmp.Or(a.plan.Label(condition.Levels, f), "conditions")
		if condition.Role == design.Control {
			name = condition.Name
		}
		if !slices.ContainsFunc(chart.Series, func(s figure.Series) bool { return s.Name == name }) {
			chart.Series = append(chart.Series, figure.Series{Name: name, Joined: condition.Role == design.Varied})
		}
		series := &chart.Series[slices.IndexFunc(chart.Series, func(s figure.Series) bool { return s.Name == name })]
		x, _ := vary.Value(condition.Levels[f]).Number()
		series.Points = append(series.Points, present.PointAt(x, m.shown(mean.Estimate)))
		slices.SortFunc(series.Points, func(p, q figure.Point) int { return cmp.Compare(p.X, q.X) })
	}
	for i, label := range table.Labels(lists.Each(chart.Series, func(s figure.Series) string { return s.Name })) {
		chart.Series[i].Name = label
	}
	return chart
}
