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
	// Label, if set, gives the text of a cell whose value is finite.
	Label func(column, row int) string

	// scale holds values that the shades must reach.
	scale span
}

// SharingScale returns the heat maps as panels in which one shade means one value.
func SharingScale(maps ...HeatMap) []Panel {
	var values span
	for _, h := range maps {
		h.scale = values
		values = h.values()
	}
	panels := make([]Panel, len(maps))
	for i, h := range maps {
		h.scale = values
		panels[i] = h
	}
	return panels
}

func (h HeatMap) values() span {
	values := h.scale
	for column := range h.X.Categories {
		for row := range h.Y.Categories {
			values.include(h.At(column, row))
		}
	}
	return values
}

// rowNameRoom is the most width that a row's name takes.
const rowNameRoom = innerWidth / 4

func (h HeatMap) gridHeight() vg.Length {
	lines := max(1, mostLines(textStyle(smallSize), h.Y.Categories, rowNameRoom))
	label := min(widthOf(textStyle(textSize), h.Y.Label)+textSize, innerWidth/2)
	return max(label, smallSize*vg.Length(lines+1)*vg.Length(len(h.Y.Categories)))
}

func (h HeatMap) gridWidth() vg.Length {
	var names vg.Length
	for _, name := range h.Y.Categories {
		names = max(names, min(widthOf(textStyle(smallSize), name), rowNameRoom))
	}
	return innerWidth - names - roomForAxes/2
}

func (h HeatMap) height() vg.Length {
	_, above := h.Y.beside(h.gridHeight())
	return 2*margin + titleHeight(h.Title) + heightOf(len(above)) + withAxisUnder(h.gridHeight(), roomForAxes+h.X.extraHeight(h.gridWidth()))
}

func (h HeatMap) describe() string {
	return fmt.Sprintf("%s. Heat map over %s and %s.", h.Title, h.X.Label, h.Y.Label)
}

func (h HeatMap) draw(canvas draw.Canvas) {
	y, above := h.Y.beside(h.gridHeight())
	canvas = writeLines(writeTitle(canvas, h.Title), textStyle(textSize), above)
	canvas.Max.Y -= margin
	p := plot.New()
	p.BackgroundColor = nil
	h.X.apply(&p.X, span{}, h.gridWidth(), h.X.roomPerName(h.gridWidth()))
	y.apply(&p.Y, span{}, h.gridHeight(), rowNameRoom)
	p.Add(cells(h))
	p.Draw(canvas)
}

// cells is the plot.Plotter of a heat map.
type cells HeatMap

func (h cells) Plot(c draw.Canvas, p *plot.Plot) {
	values := HeatMap(h).values()
	toX, toY := p.Transforms(&c)
	for column := range h.X.Categories {
		for row := range h.Y.Categories {
			style := textStyle(smallSize)
			style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
			x, y, fill, label := float64(column), float64(row), gray(0xee), "-"
			if value := h.At(column, row); finite(value) {
				share := (value - values.low) / max(values.high-values.low, 1e-300)
				fill = rampColor(share)
				label = strconv.FormatFloat(value, 'f', h.Decimals, 64)
				if h.Label != nil {
					label = h.Label(column, row)
				}
				style.Color = color.Black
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
