package figure

import (
	"fmt"
	"image/color"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A HeatMap shades a grid from dark for its lowest value to light for its
// highest, and writes each value in its cell. Both axes must have categories.
type HeatMap struct {
	Title    string
	X, Y     Axis
	At       func(column, row int) float64
	Decimals int
}

func (h HeatMap) height() vg.Length {
	const rowHeight, axisHeight = 20, 40
	return 2*margin + titleHeight(h.Title) + rowHeight*vg.Length(len(h.Y.Categories)) + axisHeight
}

func (h HeatMap) describe() string {
	return fmt.Sprintf("%s. Heat map over %s and %s.", h.Title, h.X.Label, h.Y.Label)
}

func (h HeatMap) draw(canvas draw.Canvas) {
	canvas = writeTitle(canvas, h.Title)
	canvas.Max.Y -= margin
	p := Chart{X: h.X, Y: h.Y}.plot(canvas.Size(), 0)
	p.Add(cells(h))
	p.Draw(canvas)
}

// cells is the plot.Plotter of a heat map.
type cells HeatMap

func (h cells) Plot(c draw.Canvas, p *plot.Plot) {
	var values span
	for column := range h.X.Categories {
		for row := range h.Y.Categories {
			values.include(h.At(column, row))
		}
	}
	toX, toY := p.Transforms(&c)
	for column := range h.X.Categories {
		for row := range h.Y.Categories {
			style := textStyle(smallSize)
			style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
			x, y, fill, label := float64(column), float64(row), gray(0xee), "-"
			if value := h.At(column, row); finite(value) {
				share := (value - values.low) / max(values.high-values.low, 1e-300)
				fill, label, style.Color = rampColor(share), strconv.FormatFloat(value, 'f', h.Decimals, 64), color.Black
				const darkBelow = 0.45
				if share < darkBelow {
					style.Color = color.White
				}
			}
			const half = 0.49
			c.SetColor(fill)
			c.Fill(vg.Rectangle{Min: vg.Point{X: toX(x - half), Y: toY(y - half)}, Max: vg.Point{X: toX(x + half), Y: toY(y + half)}}.Path())
			c.FillText(style, vg.Point{X: toX(x), Y: toY(y)}, label)
		}
	}
}
