package arcade

import (
	"slices"
	"strings"

	"saucerhunt/arcade/internal/paint"
)

// firstThatFits returns the first wording that fits, or else the last.
func (p painter) firstThatFits(style paint.Style, wordings ...string) string {
	if i := slices.IndexFunc(wordings, func(line string) bool { return p.Fits(line, style) }); i >= 0 {
		return wordings[i]
	}
	return wordings[len(wordings)-1]
}

// clauses draws a line whose parts are separated by " · ". It drops parts from the end until the line fits.
func (p painter) clauses(line string, at point, style paint.Style) {
	for !p.Fits(line, style) {
		line = line[:max(0, strings.LastIndex(line, " · "))]
	}
	p.Text(line, at, style)
}

// tag labels something that moves. The label stays within an area, and is hidden if it would overlap other text.
func (p painter) tag(line string, at point, within rect, style paint.Style) {
	label := p.Place(line, at, style)
	area := &label.Area
	area.X = min(max(area.X, within.X+2), within.X+within.W-area.W-2)
	area.Y = min(max(area.Y, within.Y+2), within.Y+within.H-area.H-2)
	p.IfFree(*area, func() { p.Write(label) })
}

// A table lists columns, each with its minimum width. They share any extra width in proportion.
type table []struct {
	width float64
	align paint.Align
}

func (t table) width() (sum float64) {
	for _, column := range t {
		sum += column.width
	}
	return sum
}

// within returns the first columns, as many as fit.
func (t table) within(width float64) table {
	for t.width() > width {
		t = t[:len(t)-1]
	}
	return t
}

// row draws a cell in each column. Any more cells are left out.
func (p painter) row(columns table, area rect, style paint.Style, cells ...string) {
	stretch := area.W / columns.width()
	for i, column := range columns {
		cell := area.TakeLeft(stretch*column.width, 0)
		style.Align = column.align
		p.Text(cells[i], cell.At(float64(column.align)/2, 0.5), fitted(style, cell.W-2))
	}
}

// rule draws a line along the top of an area.
func (p painter) rule(area rect) { p.Fill(area.TakeTop(1, 0), steel.Color()) }
