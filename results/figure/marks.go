package figure

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const markRadius vg.Length = 2.6

// marks is the plot.Plotter of one series.
type marks struct {
	Series
	look
	radius   vg.Length
	shift    float64 // along X, to keep series apart
	barWidth float64 // along X; 0 for no bars
	sideways bool    // X runs down the page, and Y across it
}

func (m marks) drawable() []Point {
	return slices.DeleteFunc(slices.Clone(m.Points), func(p Point) bool { return !finite(p.X) || !finite(p.Y) })
}

func (m marks) include(xs, ys *span) {
	for _, p := range m.drawable() {
		xs.include(p.X)
		ys.include(p.Y, p.Y-p.Error, p.Y+p.Error)
	}
}

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	at, values := func(x, y float64) vg.Point { return vg.Point{X: toX(x + m.shift), Y: toY(y)} }, &p.Y
	if m.sideways {
		at, values = func(x, y float64) vg.Point { return vg.Point{X: toX(y), Y: toY(x + m.shift)} }, &p.X
	}
	points := m.drawable()
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(a.X, b.X) })
	if len(points) == 0 {
		return
	}
	for _, curve := range m.Curves {
		const steps = 40
		var line []vg.Point
		for i, from, to := 0, points[0].X, points[len(points)-1].X; i <= steps; i++ {
			if x := from + (to-from)*float64(i)/steps; finite(curve.At(x)) {
				line = append(line, at(x, curve.At(x)))
			}
		}
		c.StrokeLines(curve.Stroke.style(m.color), c.ClipLinesXY(line)...)
	}
	if m.Joined {
		line := make([]vg.Point, len(points))
		for i, point := range points {
			line[i] = at(point.X, point.Y)
		}
		c.StrokeLines(m.stroke.style(m.color), line)
	}
	const crowd = 20
	if len(points) > crowd {
		m.radius *= 0.7
	}
	for _, point := range points {
		if half := 0.45 * m.barWidth; half > 0 {
			c.SetColor(m.tint())
			c.Fill(vg.Rectangle{Min: at(point.X-half, min(max(0, values.Min), values.Max)), Max: at(point.X+half, point.Y)}.Path())
		}
		if point.Error > 0 && finite(point.Error) {
			m.errorBar(c, at(point.X, point.Y-point.Error), at(point.X, point.Y+point.Error))
		}
		m.mark(c, point, at(point.X, point.Y))
	}
}

func (l look) tint() color.NRGBA {
	l.color.A = 0x50
	return l.color
}

func (m marks) errorBar(c draw.Canvas, low, high vg.Point) {
	length, end, clip := high.Y-low.Y, vg.Point{X: m.radius}, c.ClipLinesY
	if m.sideways {
		length, end, clip = high.X-low.X, vg.Point{Y: m.radius}, c.ClipLinesX
	}
	if !m.Unmarked && length < 2*m.radius {
		return // it would only blur its mark
	}
	c.StrokeLines(draw.LineStyle{Color: m.color, Width: 0.7},
		clip([]vg.Point{low.Sub(end), low.Add(end)}, []vg.Point{low, high}, []vg.Point{high.Sub(end), high.Add(end)})...)
}

func (m marks) mark(c draw.Canvas, point Point, centre vg.Point) {
	radius := m.radius
	switch {
	case point.Radius > 0:
		radius = vg.Length(point.Radius)
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: m.tint(), Radius: radius, Shape: draw.CircleGlyph{}}, centre)
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: m.color, Radius: radius, Shape: draw.RingGlyph{}}, centre)
	case !m.Unmarked:
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: m.color, Radius: radius, Shape: m.shape}, centre)
	}
	if point.Label == "" {
		return
	}
	style := textStyle(smallSize)
	style.YAlign = draw.YCenter
	label, beside := wrapped(style, point.Label, innerWidth/3), vg.Point{X: radius + 3}
	if centre.X+beside.X+style.Width(label) > c.Max.X {
		style.XAlign, beside.X = draw.XRight, -beside.X
	}
	c.FillText(style, centre.Add(beside), label)
}
