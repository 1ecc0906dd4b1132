package report

import (
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

func comparisonPage(comparison results.Comparison, document comparisonDocument[runDocument, differenceDocument], tables table.Page) webpage.Page {
	summary := table.Page{table.Paragraph(document.Conclusion)}
	if cause := document.Differences[0].Cause; len(document.Differences) == 1 && cause != "" {
		summary = append(summary, table.Paragraph(cause))
	}
	names := lists.Each(comparison.Runs, results.Run.Name)
	blocks := []webpage.Block{summary}
	if comparison.Bound != nil {
		blocks = append(blocks, boundFigure(comparison), table.Page{table.Paragraph(boundSentences(comparison))})
	}
	return webpage.Page{Title: "Saucer Hunt: " + prose.List(names, "and") + " compared", Sections: []webpage.Section{
		{Blocks: append(blocks, gainsFigure(comparison, names), weaponsFigure(comparison.Runs))},
		{Heading: "The figures", Blocks: []webpage.Block{tables}},
	}}
}

func gainsFigure(comparison results.Comparison, names []string) figure.Figure {
	variants := []string{"as configured", "no gap", "saucers survive"}
	f := figure.Figure{
		Name: "gain", Title: "Points, and where a gain comes from",
		Caption: "What remains of a gain with no gap is a matter of which bullet takes the kill. " +
			"What remains when saucers survive hits is delay saved. " + present.ErrorBars,
	}
	if comparison.Runs[0].ByPlayer {
		variants, f.Title, f.Caption = []string{""}, "Each player's points and gain", "A gain is paired game by game. "+present.ErrorBars
	}
	// The baseline gains nothing, and is there so that each series keeps its colour.
	gains := append([]figure.Series{{}}, lists.Each(comparison.Differences, func(d results.Difference) figure.Series {
		points := []figure.Point{present.PointAt(0, d.Points), present.PointAt(1, d.NoGap.Points), present.PointAt(2, d.SaucersSurvive.Points)}
		return figure.Series{Name: d.Rival(), Points: points[:len(variants)]}
	})...)
	points := figure.Axis{Label: "Points a game", Includes: []float64{0}}
	f.Panels = []figure.Panel{
		barsByRun("All weapons together", points.Label, comparison.Runs, func(run results.Run) results.Estimate { return run.Points }),
		figure.Chart{Title: "Gain over " + names[0], Series: gains, X: figure.Axis{Categories: variants}, Y: points},
	}
	return f
}

// namedBars gives each estimate a bar with its name.
func namedBars(title, measure string, names []string, estimates []results.Estimate) figure.Chart {
	var points []figure.Point
	for i, estimate := range estimates {
		points = append(points, present.PointAt(float64(i), estimate))
	}
	return figure.Chart{
		Title: title, X: figure.Axis{Categories: names}, Y: figure.Axis{Label: measure, Includes: []float64{0}},
		Series: []figure.Series{{Points: points}}, Sideways: true,
	}
}

func barsByRun(title, measure string, runs []results.Run, of func(results.Run) results.Estimate) figure.Chart {
	return namedBars(title, measure, lists.Each(runs, results.Run.Name), lists.Each(runs, of))
}

// weaponsFigure gives each few weapons their own charts, so that their names have room. The charts of one measure share a scale.
func weaponsFigure(runs []results.Run) figure.Figure {
	mostPerChart, weapons, words := max(2, min(6, 21/len(runs))), len(runs[0].Weapons), termsOf(runs[0])
	charts := (weapons + mostPerChart - 1) / mostPerChart
	weaponsPerChart := (weapons + charts - 1) / charts
	f := figure.Figure{Name: "weapons", Title: "Each weapon " + words.with + " each " + words.one, Caption: present.ErrorBars}
	names := table.Labels(lists.Each(runs[0].Weapons, func(w results.Weapon) string { return w.Name }))
	for first := 0; first < len(runs[0].Weapons); first += weaponsPerChart {
		end := min(first+weaponsPerChart, len(runs[0].Weapons))
		chart := func(measure string, of func(results.Weapon) results.Estimate) figure.Chart {
			return figure.Chart{
				X: figure.Axis{Label: "Weapon", Categories: names[first:end]},
				Y: figure.Axis{Label: measure, Includes: []float64{0, highest(runs, of)}},
				Series: lists.Each(runs, func(run results.Run) figure.Series {
					series := figure.Series{Name: run.Name()}
					for i, weapon := range run.Weapons[first:end] {
						series.Points = append(series.Points, present.PointAt(float64(i), of(weapon)))
					}
					return series
				}),
			}
		}
		f.Panels = append(f.Panels,
			chart("Accuracy (%)", func(w results.Weapon) results.Estimate { return present.InPercent(w.Accuracy) }),
			chart("Points a game", func(w results.Weapon) results.Estimate { return w.Points }))
	}
	return f
}

// highest returns the top of the tallest bar or error bar of any weapon.
func highest(runs []results.Run, of func(results.Weapon) results.Estimate) (top float64) {
	for _, run := range runs {
		for _, weapon := range run.Weapons {
			e := of(weapon)
			for _, height := range []results.Number{e.Mean, e.Mean + e.CI95} {
				if height.Defined() {
					top = max(top, float64(height))
				}
			}
		}
	}
	return top
}
