package figure

import (
	"fmt"
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Chart plots series against two axes, under a legend. Over categories, each point stands on a bar from 0.
// The bars lie sideways if their names need the room.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
	// LegendTitle says what the series' names are values of.
	LegendTitle string
	// Ordered means that the series are steps of one quantity. Many of them get a ramp of colours.
	Ordered bool
	// Sideways lays the bars sideways, however short their names.
	Sideways bool
}

// A Series is points of one colour and shape.
type Series struct {
	Name   string
	Points []Point
	// Joined draws a line through the points, and Unmarked leaves out their marks.
	Joined, Unmarked bool
	Curves           []Curve
}

// A Point is left out if X or Y is not finite.
type Point struct {
	X, Y float64
	// Error is the half-height of its error bar, if that is finite.
	Error float64
	// Label is written beside it. Radius, in points, makes it a bubble.
	Label  string
	Radius float64
}

// A Curve is a function drawn across its series' points. Curves of one name share a legend entry.
type Curve struct {
	Name   string
	At     func(x float64) float64
	Stroke Stroke
}

// A Stroke is a line's pattern.
type Stroke int

// The strokes.
const (
	Solid Stroke = iota
	Dashed
	Dotted
)

func (s Stroke) style(c color.Color) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: 1.1, Dashes: [...][]vg.Length{Dashed: {5, 3}, Dotted: {1.2, 2.2}}[s]}
}

const yLength vg.Length = 185

func (c Chart) height() vg.Length {
	top := 2*margin + titleHeight(c.Title) + c.legend().height()
	if c.liesSideways() {
		return top + heightOf(len(c.categoriesLabel())) + sideways{c}.plotHeight()
	}
	_, above := c.Y.beside(yLength)
	return top + heightOf(len(above)) + withAxisUnder(yLength, roomForAxes+c.X.extraHeight(innerWidth-roomForAxes))
}

// categoriesLabel goes over the names of bars that lie sideways.
func (c Chart) categoriesLabel() []string { return wrap(textStyle(textSize), c.X.Label, innerWidth) }

func (c Chart) describe() string {
	var names []string
	for _, series := range c.Series {
		names = append(names, series.Name)
	}
	return strings.TrimSpace(fmt.Sprintf("%s Chart of %s against %s. %s", c.Title, c.Y.Label, c.X.Label, strings.Join(names, ", ")))
}

func (c Chart) draw(canvas draw.Canvas) {
	canvas = c.legend().draw(writeTitle(canvas, c.Title))
	if c.liesSideways() {
		sideways{c}.plot().Draw(writeLines(canvas, textStyle(textSize), c.categoriesLabel()))
		return
	}
	var above []string
	c.Y, above = c.Y.beside(yLength)
	canvas = writeLines(canvas, textStyle(textSize), above)
	c.plot(canvas.Size(), markRadius).Draw(canvas)
}

func (c Chart) plot(size vg.Point, radius vg.Length) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = gridColor(), nil
	p.Add(grid)
	var xs, ys span
	for i, series := range c.Series {
		drawn := marks{Series: series, look: c.look(i), radius: radius}
		if c.X.Categories != nil {
			const share = 0.7 // of a category's width
			drawn.shift = share * ((float64(i)+0.5)/float64(len(c.Series)) - 0.5)
			drawn.barWidth = share / float64(len(c.Series))
		}
		drawn.include(&xs, &ys)
		p.Add(drawn)
	}
	c.X.apply(&p.X, xs, size.X-roomForAxes, c.X.roomPerName(size.X-roomForAxes))
	c.Y.apply(&p.Y, ys, size.Y-roomForAxes/2, 0)
	return p
}

// A look is the colour, shape and stroke that tell a series from the others.
type look struct {
	color  color.NRGBA
	shape  draw.GlyphDrawer
	stroke Stroke // of the line that joins it, so that one line can be seen through another
}

func (c Chart) look(i int) look {
	const fewestOnRamp, lightest = 5, 0.88
	if n := len(c.Series); c.Ordered && n >= fewestOnRamp {
		return look{rampColor(lightest * float64(i) / float64(n-1)), shape(i), Solid}
	}
	if len(c.Series[i].Points) > 0 && c.Series[i].Points[0].Radius > 0 {
		return look{distinctColor(i), shape(0), Solid}
	}
	return look{distinctColor(i), shape(i), Stroke(i) % (Dotted + 1)}
}

// SharingY returns the charts as panels whose Y axes all have one range.
func SharingY(charts ...Chart) []Panel {
	var xs, ys span
	for _, chart := range charts {
		for _, series := range chart.Series {
			marks{Series: series}.include(&xs, &ys)
		}
	}
	panels := make([]Panel, len(charts))
	for i, chart := range charts {
		chart.Y.Includes = append([]float64{ys.low, ys.high}, chart.Y.Includes...)
		panels[i] = chart
	}
	return panels
}
