package figure

import (
	"fmt"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Multiples is a panel of small charts, one for each series, all on the same scales.
type Multiples struct {
	Title string
	X, Y  Axis
	// PointsName is the legend's name for the marks. Each series' name titles its chart.
	PointsName string
	Series     []Series
}

const (
	multiplesInRow           = 3
	multipleHeight vg.Length = 88
)

func (m Multiples) legend() legend {
	sample := m.Series[0]
	sample.Name = m.PointsName
	return Chart{Series: []Series{sample}}.legend()
}

func (m Multiples) height() vg.Length {
	rows := (len(m.Series) + multiplesInRow - 1) / multiplesInRow
	return 2*margin + titleHeight(m.Title) + lineHeight + m.legend().height() + multipleHeight*vg.Length(rows)
}

func (m Multiples) describe() string {
	return fmt.Sprintf("%s. %d small charts of %s against %s.", m.Title, len(m.Series), m.Y.Label, m.X.Label)
}

func (m Multiples) draw(canvas draw.Canvas) {
	small := textStyle(smallSize)
	canvas = writeLines(writeTitle(canvas, m.Title), small, []string{fitted(small, "Up: "+m.Y.Label+". Across: "+m.X.Label+".", innerWidth)})
	canvas = m.legend().draw(canvas)
	var xs, ys span
	for _, series := range m.Series {
		marks{Series: series}.include(&xs, &ys)
	}
	x := Axis{Includes: append([]float64{xs.low, xs.high}, m.X.Includes...)}
	y := Axis{Includes: append([]float64{ys.low, ys.high}, m.Y.Includes...)}
	const width, dot, padding = innerWidth / multiplesInRow, 1.3, 4
	for i, series := range m.Series {
		left, top := canvas.Min.X+width*vg.Length(i%multiplesInRow), canvas.Max.Y-multipleHeight*vg.Length(i/multiplesInRow)
		cell := within(canvas, left, top-multipleHeight+padding, width-padding, multipleHeight-padding)
		cell = writeLines(cell, small, []string{fitted(small, series.Name, width)})
		p := Chart{X: x, Y: y, Series: []Series{series}}.plot(vg.Point{X: width, Y: multipleHeight + padding}, dot)
		p.X.Tick.Label.Font.Size, p.Y.Tick.Label.Font.Size = smallSize-1, smallSize-1
		p.Draw(cell)
	}
}
