package summary

import (
	"fmt"
	"math"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/traffic/internal/capture"
	"saucerhunt/labs/traffic/internal/lengths"
	"saucerhunt/labs/traffic/internal/model"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
)

// shown is how much of a distribution a chart has, so that a few outliers do not flatten it.
const shown = 0.995

// steps draws a distribution function from its quantiles, or nothing if they are unknown.
func steps(name string, quantile func(share float64) float64) figure.Series {
	const places = 199
	series := figure.Series{Name: name, Joined: true, Unmarked: true}
	for i := range places {
		x := quantile(shown * (float64(i) + 0.5) / places)
		if math.IsNaN(x) {
			break
		}
		series.Points = append(series.Points, figure.Point{X: x, Y: 100 * shown * float64(i) / places}, figure.Point{X: x, Y: 100 * shown * float64(i+1) / places})
	}
	return series
}

func lengthSteps(name string, d lengths.Distribution) figure.Series {
	return steps(name, func(share float64) float64 { return float64(d.Quantile(share)) })
}

func cumulativeChart(title, x string, series ...figure.Series) figure.Chart {
	return figure.Chart{
		Title: title, X: figure.Axis{Label: x, Includes: []float64{0}}, Y: figure.Axis{Label: "Packets within it (%)", Includes: []float64{0, 100}}, Series: series,
	}
}

// bothWays has a panel for each direction, and a series for each capture.
func (d document) bothWays(x string, seriesOf func(name string, of *capture.Pooled) figure.Series) []figure.Panel {
	var up, down []figure.Series
	for i, g := range d.games {
		name := fmt.Sprint("capture ", i+1)
		if g.Players > 0 {
			name = fmt.Sprintf("%d: %s", i+1, present.Counted(g.Players, "player"))
		}
		up = append(up, seriesOf(name, &g.ToServer))
		down = append(down, seriesOf(name, &g.ToClient))
	}
	return []figure.Panel{cumulativeChart("To the server", x, up...), cumulativeChart("To a client", x, down...)}
}

func (d document) lengthsFigure() figure.Figure {
	return figure.Figure{
		Name: "lengths", Title: "Packet lengths", Caption: "Keep-alives are included, and the longest 0.5% are not drawn.",
		Panels: d.bothWays("UDP payload (bytes)", func(name string, of *capture.Pooled) figure.Series { return lengthSteps(name, of.Lengths().All()) }),
	}
}

func (c captureDocument) hasGaps() bool { return c.ToServer.MedianGapMS.Defined() }

func (d document) gapsFigure() figure.Figure {
	caption := "A constant rate is a single step. The longest 0.5% are not drawn."
	if len(lists.Where(d.Captures, captureDocument.hasGaps)) < len(d.Captures) {
		caption += " A capture has no line if its dropped packets hide its gaps."
	}
	return figure.Figure{
		Name: "gaps", Title: "Gaps between packets", Caption: caption,
		Panels: d.bothWays("Gap (ms)", func(name string, of *capture.Pooled) figure.Series { return steps(name, of.Gaps.QuantileMS) }),
	}
}

func (d document) checksFigure() figure.Figure {
	return figure.Figure{
		Name: "predicted", Title: "Predicted against observed",
		Caption: "Packets to a client, without keep-alives. D is the largest vertical gap between the two lines.",
		Panels: lists.Each(d.Model.Checks, func(c model.Check) figure.Panel {
			title := fmt.Sprintf("%s: D = %.3f%s", present.Counted(c.Players, "player"), c.D, prose.Either(c.Rejected, ", rejected", ""))
			return cumulativeChart(title, "UDP payload (bytes)", lengthSteps("observed", c.Observed), lengthSteps("predicted", c.Predicted))
		}),
	}
}

func (d document) growthFigure() figure.Figure {
	m := d.Model
	observed := figure.Series{Name: "observed"}
	most := slices.Max(lists.Each(d.Capacity, func(c model.Capacity) int { return c.Players }))
	for _, g := range m.Games() {
		observed.Points = append(observed.Points, figure.Point{X: float64(g.Players), Y: m.Observed(g).Mean()})
		most = max(most, g.Players)
	}
	means, least := []figure.Series{observed}, 1.0
	if !m.Forecasts(1) {
		least = float64(m.Games()[0].Players)
	}
	straight := func(name string, at func(float64) float64) {
		means = append(means, figure.Series{
			Name: name, Joined: true, Unmarked: true, Points: []figure.Point{{X: least, Y: at(least)}, {X: float64(most), Y: at(float64(most))}},
		})
	}
	if m.Verdict == model.Supported || m.Verdict == model.Untested {
		straight(fmt.Sprintf("model (%s)", m.Verdict), m.ConvolvedMean)
	}
	if m.Line != nil && !m.Line.Rejected {
		straight(string(model.OnLine), m.Line.At)
	}
	out, in := figure.Series{Name: "out", Joined: true}, figure.Series{Name: "in", Joined: true}
	for _, c := range d.Capacity {
		out.Points = append(out.Points, figure.Point{X: float64(c.Players), Y: float64(c.ServerOutKbps)})
		in.Points = append(in.Points, figure.Point{X: float64(c.Players), Y: float64(c.ServerInKbps)})
	}
	players := figure.Axis{Label: "Players", Includes: []float64{0}}
	return figure.Figure{Name: "growth", Title: "Growth with the players", Caption: "The server's traffic includes IP and UDP headers.", Panels: []figure.Panel{
		figure.Chart{Title: "Mean packet to a client", X: players, Y: figure.Axis{Label: "UDP payload (bytes)", Includes: []float64{0}}, Series: means},
		figure.Chart{
			Title: "The server, by the " + string(m.Basis()), X: players, Y: figure.Axis{Label: "kbit/s", Includes: []float64{0}}, Series: []figure.Series{out, in},
		},
	}}
}
