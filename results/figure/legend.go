package figure

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A legend is rows of entries above a plot, where it can cover no data.
type legend [][]entry

type entry struct {
	label string
	line  *draw.LineStyle
	glyph *draw.GlyphStyle
	// continues means that it is a further line of the entry above.
	continues bool
}

const sampleWidth, entryGap vg.Length = 16, 9

func (e entry) sampleRoom() vg.Length {
	if e.line == nil && e.glyph == nil && !e.continues {
		return 0
	}
	return sampleWidth + 3
}

func (e entry) width() vg.Length { return e.sampleRoom() + widthOf(textStyle(smallSize), e.label) }

func (c Chart) legend() legend {
	var entries, curves []entry
	if c.LegendTitle != "" {
		entries = append(entries, entry{label: c.LegendTitle + ":"})
	}
	named := map[string]bool{"": true}
	for i, series := range c.Series {
		look, e := c.look(i), entry{label: series.Name}
		if series.Joined {
			e.line = new(look.stroke.style(look.color))
		}
		if !series.Unmarked {
			e.glyph = &draw.GlyphStyle{Color: look.color, Radius: markRadius, Shape: look.shape}
		}
		if series.Name != "" {
			entries = append(entries, e)
		}
		for _, curve := range series.Curves {
			if !named[curve.Name] {
				named[curve.Name] = true
				curves = append(curves, entry{label: curve.Name, line: new(curve.Stroke.style(gray(0x44)))})
			}
		}
	}
	return inRows(append(entries, curves...))
}

// inRows gives an entry that needs several lines rows of its own.
func inRows(entries []entry) legend {
	var rows legend
	var free vg.Length
	for _, e := range entries {
		lines := wrap(textStyle(smallSize), e.label, innerWidth-e.sampleRoom())
		if len(lines) == 0 {
			lines = []string{""}
		}
		e.label = lines[0]
		if e.width() > free || len(lines) > 1 {
			rows = append(rows, nil)
			free = innerWidth
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], e)
		free = free - e.width() - entryGap
		for _, line := range lines[1:] {
			rows = append(rows, []entry{{label: line, continues: e.sampleRoom() > 0}})
			free = 0
		}
	}
	return rows
}

func (l legend) height() vg.Length { return heightOf(len(l)) + margin }

// draw returns the room below the legend.
func (l legend) draw(c draw.Canvas) draw.Canvas {
	style := textStyle(smallSize)
	style.YAlign = draw.YCenter
	for i, row := range l {
		x, y := c.Min.X, c.Max.Y-lineHeight*(vg.Length(i)+0.5)
		for _, e := range row {
			if e.line != nil {
				c.StrokeLine2(*e.line, x, y, x+sampleWidth, y)
			}
			if e.glyph != nil {
				c.DrawGlyphNoClip(*e.glyph, vg.Point{X: x + sampleWidth/2, Y: y})
			}
			c.FillText(style, vg.Point{X: x + e.sampleRoom(), Y: y}, e.label)
			x += e.width() + entryGap
		}
	}
	c.Max.Y -= l.height()
	return c
}
