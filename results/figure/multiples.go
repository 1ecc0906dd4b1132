package figure

import (
	"fmt"

	"saucerhunt/internal/lists"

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
	multiplesInRow            = 3
	multipleWidth             = innerWidth / multiplesInRow
	multiplePadding vg.Length = 4
)

func (m Multiples) legend() legend {
	sample := m.Series[0]
	sample.Name = m.PointsName
	return Chart{Series: []Series{sample}}.legend()
}

func (m Multiples) axesLines() []string {
	return wrap(textStyle(smallSize), "Up: "+m.Y.Label+". Across: "+m.X.Label+".", innerWidth)
}

// nameHeight is the room over each chart, which the longest name needs.
func (m Multiples) nameHeight() vg.Length {
	return heightOf(mostLines(textStyle(smallSize), lists.Each(m.Series, func(s Series) string { return s.Name }), multipleWidth-multiplePadding))
}

func (m Multiples) rowHeight() vg.Length {
	const chartHeight = 73
	return m.nameHeight() + chartHeight
}

func (m Multiples) height() vg.Length {
	rows := (len(m.Series) + multiplesInRow - 1) / multiplesInRow
	return 2*margin + titleHeight(m.Title) + heightOf(len(m.axesLines())) + m.legend().height() + m.rowHeight()*vg.Length(rows)
}

func (m Multiples) describe() string {
	return fmt.Sprintf("%s. %d small charts of %s against %s.", m.Title, len(m.Series), m.Y.Label, m.X.Label)
}

func (m Multiples) draw(canvas draw.Canvas) {
	small := textStyle(smallSize)
	canvas = writeLines(writeTitle(canvas, m.Title), small, m.axesLines())
	canvas = m.legend().draw(canvas)
	var xs, ys span
	for _, series := range m.Series {
		marks{Series: series}.include(&xs, &ys)
	}
	x := Axis{Includes: append([]float64{xs.low, xs.high}, m.X.Includes...)}
	y := Axis{Includes: append([]float64{ys.low, ys.high}, m.Y.Includes...)}
	const dot, lengthForTicks = 1.3, 92
	nameHeight, rowHeight := m.nameHeight(), m.rowHeight()
	for i, series := range m.Series {
		left := canvas.Min.X + multipleWidth*vg.Length(i%multiplesInRow)
		top := canvas.Max.Y - rowHeight*vg.Length(i/multiplesInRow)
		cell := within(canvas, left, top-rowHeight+multiplePadding, multipleWidth-multiplePadding, rowHeight-multiplePadding)
		writeLines(cell, small, wrap(small, series.Name, multipleWidth-multiplePadding))
		cell.Max.Y -= nameHeight
		p := Chart{X: x, Y: y, Series: []Series{series}}.plot(vg.Point{X: multipleWidth, Y: lengthForTicks}, dot)
		p.X.Tick.Label.Font.Size, p.Y.Tick.Label.Font.Size = smallSize-1, smallSize-1
		p.Draw(cell)
	}
}
