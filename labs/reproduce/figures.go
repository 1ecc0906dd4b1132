package reproduce

import (
	"fmt"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/weapons"
)

func delayAxis() figure.Axis { return figure.Axis{Label: "Delay (ms)", Includes: []float64{0, 1000}} }

func fromZero(label string) figure.Axis { return figure.Axis{Label: label, Includes: []float64{0}} }

func (c curve) series(name string, fits ...figure.Curve) figure.Series {
	series := figure.Series{Name: name, Curves: fits}
	for i, delay := range c.delays {
		series.Points = append(series.Points, present.PointAt(delay, c.impacts[i]))
	}
	return series
}

func (c curve) bare(name string, fits ...figure.Curve) figure.Series {
	series := c.series(name, fits...)
	for i := range series.Points {
		series.Points[i].Error = 0
	}
	return series
}

func impactChart(series ...figure.Series) []figure.Panel {
	return []figure.Panel{figure.Chart{X: delayAxis(), Y: fromZero("Expected impact (points a shot)"), Series: series}}
}

func (s *Study) paperFigures() (four, five, six, eight figure.Figure) {
	g := s.impact
	withLines := func(name func(weapons.Config) string, curves ...curve) []figure.Panel {
		return impactChart(lists.Each(curves, func(c curve) figure.Series { return c.series(name(c.weapon), present.LineCurve(c.line)) })...)
	}
	fast := g.of(4, 4)
	return figure.Figure{
			Name: "figure-4", Title: "Figure 4: damage", Caption: "Speed 0.5 and area of effect 7. " + present.ErrorBars,
			Panels: withLines(func(w weapons.Config) string { return fmt.Sprint("damage ", w.Damage) }, s.damages[:2]...),
		}, figure.Figure{
			Name: "figure-5", Title: "Figure 5: speed", Caption: "Area of effect 7 and damage 1. " +
				"The paper gives the faster weapon's speed as both 4 and 2, so both are here. " + present.ErrorBars,
			Panels: withLines(func(w weapons.Config) string { return fmt.Sprint("speed ", w.Speed) }, g.of(0.25, 7), g.of(4, 7), g.of(2, 7)),
		}, figure.Figure{
			Name: "figure-6", Title: "Figure 6: area of effect", Caption: "Speed 0.5 and damage 1. " + present.ErrorBars,
			Panels: withLines(func(w weapons.Config) string { return fmt.Sprint("area ", w.AoE) }, g.of(0.5, 3), g.of(0.5, 7)),
		}, figure.Figure{
			Name: "figure-8", Title: "Figure 8: where a line fits badly", Caption: "Speed 4, area of effect 4 and damage 1. " + present.ErrorBars,
			Panels: impactChart(fast.series("measured", present.FitCurves(fast.line, fast.exponential)...)),
		}
}

func speedTitle(speed float64) string { return fmt.Sprintf("Speed %v", speed) }

func (g impactGrid) curvesFigure() figure.Figure {
	return figure.Figure{
		Name: "curves", Title: "Accuracy against delay for all 77 weapons",
		Caption: "A chart for each speed, in rows a tick, and a line for each area of effect, in cells. Lighter lines are wider blasts.",
		Panels: figure.SharingY(lists.Each(g.speeds, func(speed float64) figure.Chart {
			return figure.Chart{
				Title: speedTitle(speed), X: delayAxis(), Y: fromZero("Accuracy (hits a shot)"), LegendTitle: "Area", Ordered: true,
				Series: lists.Each(g.withSpeed(speed), func(c curve) figure.Series {
					series := c.bare(present.Plain(c.weapon.AoE))
					series.Joined, series.Unmarked = true, true
					return series
				}),
			}
		})...),
	}
}

func (g impactGrid) fitsFigure() figure.Figure {
	return figure.Figure{
		Name: "fits", Title: "The linear and exponential fit of each weapon", Caption: "The charts of one speed share their scales.",
		Panels: lists.Each(g.speeds, func(speed float64) figure.Panel {
			return figure.Multiples{
				Title: speedTitle(speed), X: figure.Axis{Label: "delay (ms)", Includes: delayAxis().Includes}, Y: fromZero("accuracy"), PointsName: "measured",
				Series: lists.Each(g.withSpeed(speed), func(c curve) figure.Series {
					return c.bare(fmt.Sprint("area ", c.weapon.AoE), present.FitCurves(c.line, c.exponential)...)
				}),
			}
		}),
	}
}

func (g impactGrid) heatMaps() figure.Figure {
	heatMap := func(title string, of func(curve) results.Number) figure.Panel {
		return figure.HeatMap{
			Title: title, Decimals: 2,
			X:  figure.Axis{Label: "Speed (rows a tick)", Categories: lists.Each(g.speeds, present.Plain)},
			Y:  figure.Axis{Label: "Area of effect (cells)", Categories: lists.Each(g.areas, present.Plain)},
			At: func(column, row int) float64 { return float64(of(g.of(g.speeds[column], g.areas[row]))) },
		}
	}
	return figure.Figure{
		Name: "heat-maps", Title: "Slope and correlation of the 77 lines", Caption: "Darker cells fall more steeply, or follow their line more closely.",
		Panels: []figure.Panel{
			heatMap("Slope (accuracy for a second of delay)", slopePerSecond),
			heatMap("Correlation, r", func(c curve) results.Number { return results.Number(c.line.R) }),
		},
	}
}

func (v queueVariant) chart(t trait) figure.Chart {
	fifo := figure.Series{Name: "FIFO", Joined: true}
	priority := figure.Series{Name: "priority", Joined: true}
	for i, c := range v.panels[t] {
		fifo.Points = append(fifo.Points, present.PointAt(t.values()[i], c.fifo))
		priority.Points = append(priority.Points, present.PointAt(t.values()[i], c.priority))
	}
	return figure.Chart{X: figure.Axis{Label: "Second weapon's " + t.label()}, Y: fromZero("Points a game"), Series: []figure.Series{fifo, priority}}
}

func (v queueVariant) figure() figure.Figure {
	f := figure.Figure{
		Name: "figure-7-" + v.id, Title: "Figure 7, " + v.name, Caption: v.why,
		Panels: []figure.Panel{v.chart(area), v.chart(speed), v.chart(damage)},
	}
	if v.settings == nil {
		f.Name, f.Title = "figure-7", "Figure 7: points under each policy"
		f.Caption = "The first weapon has damage 1, speed 0.25 and area of effect 4, and the second differs from it in one of these. " +
			"The latency is 66 ms and the gap 99 ms. Each chart has its own scale. " + present.ErrorBars
	}
	return f
}

func (s *Study) headlineFigure() figure.Figure {
	titled := func(variant int, title string) figure.Chart {
		chart := s.queues[variant].chart(damage)
		chart.Title = title
		return chart
	}
	return figure.Figure{
		Name: "headline", Title: "Priority against FIFO, with and without a kill to take", Caption: "Two weapons that differ only in damage. " + present.ErrorBars,
		Panels: figure.SharingY(titled(asInPaper, "The first hit destroys a saucer, as in the paper"),
			titled(surviving, "Saucers survive hits, so only delay counts")),
	}
}

func (s *Study) salvoFigure() figure.Figure {
	chart := func(title string, pairs []policyPair) figure.Chart {
		fifo, priority := figure.Series{Name: "FIFO"}, figure.Series{Name: "priority"}
		for i, c := range pairs {
			fifo.Points = append(fifo.Points, present.PointAt(float64(i), c.fifo))
			priority.Points = append(priority.Points, present.PointAt(float64(i), c.priority))
		}
		return figure.Chart{
			Title: title, Series: []figure.Series{fifo, priority},
			X: figure.Axis{Label: "Gap between sends", Categories: []string{"99 ms", "none"}}, Y: fromZero("Points a game"),
		}
	}
	return figure.Figure{
		Name: "salvo", Title: "Salvo: six fast weapons that fire together",
		Caption: "This experiment is ours. With the gap, the last command waits half a second. " + present.ErrorBars,
		Panels:  figure.SharingY(chart("The first hit destroys a saucer", s.salvos[:salvoSurviving]), chart("Saucers survive hits", s.salvos[salvoSurviving:])),
	}
}

func (g impactGrid) shortcutFigure() figure.Figure {
	slopeError := figure.Series{Name: "median error of the slope", Joined: true}
	disagreement := figure.Series{Name: "pairs ranked otherwise", Joined: true}
	for _, s := range g.shortcuts() {
		slopeError.Points = append(slopeError.Points, figure.Point{X: s.delay, Y: 100 * float64(s.slopeError)})
		disagreement.Points = append(disagreement.Points, figure.Point{X: s.delay, Y: 100 * float64(1-s.agreement)})
	}
	fast := g.of(4, 4)
	through := func(delay float64, stroke figure.Stroke) figure.Curve {
		line := present.LineCurve(fast.twoPointLine(delay))
		line.Name, line.Stroke = fmt.Sprintf("through 0 and %v ms", delay), stroke
		return line
	}
	return figure.Figure{
		Name: "two-points", Title: "The two-point line against the full fit", Caption: "Over all 77 weapons, and for Figure 8's.",
		Panels: []figure.Panel{
			figure.Chart{
				Title: "All weapons", Series: []figure.Series{slopeError, disagreement},
				X: figure.Axis{Label: "Delay of the second point (ms)", Includes: delayAxis().Includes}, Y: fromZero("Against the full fit (%)"),
			},
			figure.Chart{
				Title: "Speed 4, area of effect 4", X: delayAxis(), Y: fromZero("Accuracy (hits a shot)"),
				Series: []figure.Series{fast.bare("measured", present.LineCurve(fast.line), through(66, figure.Dotted), through(midRange, figure.Dashed))},
			},
		},
	}
}
