package tracereport

import (
	"fmt"
	"slices"
	"time"

	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/uplink/trace"
)

// mostPlotted is the most places along a chart's X axis.
const mostPlotted = 240

func probesFigures(probes *trace.Trace, replies []time.Duration) []figure.Figure {
	figures := []figure.Figure{roundTripsFigure(probes)}
	if len(replies) > 0 {
		figures = append(figures, distributionFigure(replies))
	}
	return figures
}

// roundTripsFigure keeps the extremes of a long trace, since a sample would miss its spikes.
func roundTripsFigure(probes *trace.Trace) figure.Figure {
	each := (len(probes.RTTs) + mostPlotted - 1) / mostPlotted
	answered, lost := figure.Series{Name: "reply"}, figure.Series{Name: "lost"}
	first := 0
	for group := range slices.Chunk(probes.RTTs, each) {
		seconds := float64(first) * probes.Step.Seconds()
		first += each
		replies := (&trace.Trace{RTTs: group}).Replies()
		if len(replies) < len(group) {
			lost.Points = append(lost.Points, figure.Point{X: seconds})
		}
		if len(replies) > 0 {
			for _, rtt := range slices.Compact([]time.Duration{replies[0], replies[len(replies)-1]}) {
				answered.Points = append(answered.Points, figure.Point{X: seconds, Y: float64(inMS(rtt))})
			}
		}
	}
	chart := figure.Chart{
		X: figure.Axis{Label: "Time (s)"}, Y: figure.Axis{Label: "Round trip (ms)", Includes: []float64{0, 1}}, Series: []figure.Series{answered},
	}
	caption := "Each mark is a probe."
	if each > 1 {
		caption = fmt.Sprintf("The marks are the shortest and the longest of every %s probes.", present.Count(each))
	}
	if len(lost.Points) > 0 {
		chart.Series = append(chart.Series, lost)
		caption += " Losses are marked at 0."
	}
	return figure.Figure{Name: "round-trips", Title: "Round trip over time", Caption: caption, Panels: []figure.Panel{chart}}
}

func distributionFigure(sorted []time.Duration) figure.Figure {
	steps := figure.Series{Joined: true, Unmarked: true}
	n, below := len(sorted), 0.0
	places := min(n, mostPlotted)
	for i := range places {
		rank := i * (n - 1) / max(1, places-1)
		ms, percent := float64(inMS(sorted[rank])), 100*float64(rank+1)/float64(n)
		steps.Points = append(steps.Points, figure.Point{X: ms, Y: below}, figure.Point{X: ms, Y: percent})
		below = percent
	}
	return figure.Figure{
		Name: "distribution", Title: "Distribution of round trips", Caption: "The share of replies that took no longer than each time.",
		Panels: []figure.Panel{figure.Chart{
			X: figure.Axis{Label: "Round trip (ms)"}, Y: figure.Axis{Label: "Replies within it (%)"}, Series: []figure.Series{steps},
		}},
	}
}

func ratesFigure(times opportunities) figure.Figure {
	parts := partsOf(times, mostPlotted/2)
	each := times.Length().Seconds() / float64(parts)
	steps := figure.Series{Joined: true, Unmarked: true}
	for i, rate := range times.Rates(parts) {
		steps.Points = append(steps.Points, figure.Point{X: float64(i) * each, Y: float64(rate)}, figure.Point{X: float64(i+1) * each, Y: float64(rate)})
	}
	return figure.Figure{
		Name: "rate", Title: "Capacity over time", Caption: fmt.Sprintf("Each step is the mean over %s ms.", rounded(results.Number(1000*each))),
		Panels: []figure.Panel{figure.Chart{
			X: figure.Axis{Label: "Time (s)"}, Y: figure.Axis{Label: "Mbit/s", Includes: []float64{0}}, Series: []figure.Series{steps},
		}},
	}
}
