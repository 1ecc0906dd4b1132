package paint

import (
	"math"

	"saucerhunt/arcade/internal/scene"
)

// Gradient fills an area from one colour at its top to another at its bottom.
func (c *Canvas) Gradient(area scene.Rect, top, bottom Color) {
	c.quad(c.vertex(area.At(0, 0), top), c.vertex(area.At(1, 0), top), c.vertex(area.At(1, 1), bottom), c.vertex(area.At(0, 1), bottom))
}

// Fill fills an area.
func (c *Canvas) Fill(area scene.Rect, color Color) { c.Gradient(area, color, color) }

// Polygon fills a shape whose corners go clockwise, and can all be seen from their mean.
func (c *Canvas) Polygon(corners []scene.Point, color Color) {
	var mean scene.Point
	for _, p := range corners {
		mean = mean.Plus(p.X/float64(len(corners)), p.Y/float64(len(corners)))
	}
	half := 0.5 / c.scale
	centre, n := c.vertex(mean, color), uint32(len(corners))
	for i, p := range corners {
		out := outward(corners, i, true)
		c.vertex(p.Plus(-out.X*half, -out.Y*half), color)
		c.vertex(p.Plus(out.X*half, out.Y*half), Color{})
		this, next := centre+1+2*uint32(i), centre+1+2*((uint32(i)+1)%n)
		c.indices = append(c.indices, centre, this, next)
		c.quad(this, this+1, next+1, next)
	}
}

// SharpPolygon fills a convex shape without smoothing its edges, for when an outline will cover them.
func (c *Canvas) SharpPolygon(corners []scene.Point, color Color) {
	first := uint32(len(c.vertices))
	for i, p := range corners {
		if this := c.vertex(p, color); i >= 2 {
			c.indices = append(c.indices, first, this-1, this)
		}
	}
}

// Outline draws the closed line through the points.
func (c *Canvas) Outline(points []scene.Point, width float64, color Color) {
	c.stroke(points, true, width, color, color)
}

// Path draws the open line through the points.
func (c *Canvas) Path(points []scene.Point, width float64, color Color) {
	c.stroke(points, false, width, color, color)
}

// Line draws a line that goes from one colour to another.
func (c *Canvas) Line(from, to scene.Point, width float64, start, end Color) {
	c.stroke([]scene.Point{from, to}, false, width, start, end)
}

func (c *Canvas) stroke(points []scene.Point, closed bool, width float64, start, rest Color) {
	pixel := 1 / c.scale
	// A line thinner than a pixel is drawn a pixel wide, and fainter.
	solid, strength := max(0, width-pixel)/2, width/max(width, pixel)
	first, n := uint32(len(c.vertices)), uint32(len(points))
	color := start.Alpha(strength)
	for i, p := range points {
		out := outward(points, i, closed)
		c.vertex(p.Plus(out.X*(solid+pixel), out.Y*(solid+pixel)), Color{})
		c.vertex(p.Plus(out.X*solid, out.Y*solid), color)
		c.vertex(p.Plus(-out.X*solid, -out.Y*solid), color)
		c.vertex(p.Plus(-out.X*(solid+pixel), -out.Y*(solid+pixel)), Color{})
		color = rest.Alpha(strength)
		if closed || uint32(i)+1 < n {
			this, next := first+4*uint32(i), first+4*((uint32(i)+1)%n)
			for band := range uint32(3) {
				if hasWidth := band != 1 || solid > 0; hasWidth {
					c.quad(this+band, this+band+1, next+band+1, next+band)
				}
			}
		}
	}
}

// outward returns how a corner moves when its edges move one unit to the left of their direction.
func outward(points []scene.Point, i int, closed bool) scene.Point {
	normal := func(from, to scene.Point) scene.Point {
		length := max(math.Hypot(to.X-from.X, to.Y-from.Y), 1e-9)
		return scene.Point{X: (to.Y - from.Y) / length, Y: (from.X - to.X) / length}
	}
	n := len(points)
	before, after := normal(points[(i+n-1)%n], points[i]), normal(points[i], points[(i+1)%n])
	switch {
	case !closed && i == 0:
		return after
	case !closed && i == n-1:
		return before
	}
	const sharpest = 0.25 // keeps the tip of a sharp corner short
	stretch := 1 / max(1+before.X*after.X+before.Y*after.Y, sharpest)
	return scene.Point{X: (before.X + after.X) * stretch, Y: (before.Y + after.Y) * stretch}
}

// Arc returns points on an ellipse, clockwise from the top, between two shares of a turn.
func Arc(centre scene.Point, radiusX, radiusY, from, to float64) []scene.Point {
	steps := 2 + int(min(96, 14+radiusX)*math.Abs(to-from))
	points := make([]scene.Point, steps+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (from + (to-from)*float64(i)/float64(steps)))
		points[i] = centre.Plus(radiusX*sin, -radiusY*cos)
	}
	return points
}

// Ellipse returns the corners of an ellipse.
func Ellipse(centre scene.Point, radiusX, radiusY float64) []scene.Point {
	return Arc(centre, radiusX, radiusY, 0, 1)[1:]
}

// Circle returns the corners of a circle.
func Circle(centre scene.Point, radius float64) []scene.Point { return Ellipse(centre, radius, radius) }

// Glow shades a disc from one colour at its centre to another at its rim.
func (c *Canvas) Glow(centre scene.Point, radius float64, inner, outer Color) {
	c.fan(centre, Circle(centre, radius), inner, outer)
}

func (c *Canvas) fan(centre scene.Point, rim []scene.Point, inner, outer Color) {
	first, n := c.vertex(centre, inner), uint32(len(rim))
	for i, p := range rim {
		c.vertex(p, outer)
		c.indices = append(c.indices, first, first+1+uint32(i), first+1+(uint32(i)+1)%n)
	}
}

// Spark is a Glow of four triangles, for what is tiny and comes in hundreds.
func (c *Canvas) Spark(centre scene.Point, radius float64, color Color) {
	c.fan(centre, []scene.Point{centre.Plus(0, -radius), centre.Plus(radius, 0), centre.Plus(0, radius), centre.Plus(-radius, 0)}, color, Color{})
}
