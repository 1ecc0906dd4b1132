package figure

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// liesSideways reports whether the categories' names do not fit under their bars, in whole words and a few lines.
func (c Chart) liesSideways() bool {
	const fewLines = 3
	style, room := textStyle(smallSize), c.X.roomPerName(innerWidth-roomForAxes)
	return c.Sideways || mostLines(style, c.X.Categories, room) > fewLines || slices.ContainsFunc(c.X.Categories, func(name string) bool {
		return slices.ContainsFunc(wordsOf(name), func(word string) bool { return widthOf(style, word) > room })
	})
}

// sideways is a chart whose categories run down the page, each with its name over its bars.
type sideways struct{ Chart }

const (
	barThickness vg.Length = 10
	nameIndent   vg.Length = 4
	nameRoom               = innerWidth - roomForAxes
)

func (s sideways) rowHeight() vg.Length {
	return heightOf(mostLines(textStyle(smallSize), s.X.Categories, nameRoom)) + barThickness*vg.Length(len(s.Series)) + margin
}

func (s sideways) plotHeight() vg.Length {
	axis := roomForAxes + s.Y.extraHeight(innerWidth-roomForAxes)
	return withAxisUnder(s.rowHeight()*vg.Length(len(s.X.Categories)), axis)
}

// bars measures a category's bars in rows. Its row is from −0.5 to 0.5 about its place, and they are at the foot.
func (s sideways) bars() (thickness, top float64) {
	row := s.rowHeight()
	return float64(barThickness / row), 0.5 - float64((margin+barThickness*vg.Length(len(s.Series)))/row)
}

func (s sideways) plot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = gridColor(), nil
	p.Add(grid, s)
	thickness, top := s.bars()
	var places, values span
	for i, series := range s.Series {
		drawn := marks{Series: series, look: s.look(i), radius: markRadius, sideways: true, barWidth: thickness}
		drawn.shift = top + thickness*(float64(i)+0.5)
		drawn.include(&places, &values)
		p.Add(drawn)
	}
	s.Y.apply(&p.X, values, innerWidth-roomForAxes, 0)
	Axis{Categories: s.X.Categories}.apply(&p.Y, places, 0, nameRoom)
	p.Y.Scale, p.Y.Tick.Marker = plot.InvertedScale{Normalizer: plot.LinearScale{}}, plot.ConstantTicks{}
	return p
}

// Plot writes the names, each with its last line just over its bars.
func (s sideways) Plot(c draw.Canvas, p *plot.Plot) {
	_, toY := p.Transforms(&c)
	style := textStyle(smallSize)
	_, barsTop := s.bars()
	for i, name := range s.X.Categories {
		lines := wrap(style, name, nameRoom)
		top := toY(float64(i)+barsTop) + heightOf(len(lines))
		writeLines(draw.Crop(c, nameIndent, 0, 0, top-c.Max.Y), style, lines)
	}
}
