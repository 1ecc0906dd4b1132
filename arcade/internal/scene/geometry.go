package scene

// A Point is a place on the page.
type Point struct{ X, Y float64 }

// Plus returns the point moved by x and y.
func (p Point) Plus(x, y float64) Point { return Point{p.X + x, p.Y + y} }

// A Rect is an area of the page.
type Rect struct{ X, Y, W, H float64 }

// Contains reports whether the point is inside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Overlaps reports whether two areas share any point.
func (r Rect) Overlaps(other Rect) bool {
	return max(r.X, other.X) < min(r.X+r.W, other.X+other.W) && max(r.Y, other.Y) < min(r.Y+r.H, other.Y+other.H)
}

// At returns the point at those fractions of the width and height.
func (r Rect) At(across, down float64) Point { return Point{r.X + across*r.W, r.Y + down*r.H} }

// Cell returns the i-th cell, row by row, of a grid that fills r with gaps between its cells.
func (r Rect) Cell(i, columns, rows int, gap float64) Rect {
	w, h := (r.W+gap)/float64(columns), (r.H+gap)/float64(rows)
	return Rect{r.X + float64(i%columns)*w, r.Y + float64(i/columns)*h, w - gap, h - gap}
}

// Inset returns the area without a margin of x at each side, and of y at the top and the bottom.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Centred returns the middle of the area, no larger than the size given.
func (r Rect) Centred(w, h float64) Rect { return r.Inset(max(0, r.W-w)/2, max(0, r.H-h)/2) }

// TakeTop cuts a strip off the area, and a gap after it, and returns the strip.
func (r *Rect) TakeTop(height, gap float64) Rect {
	strip := Rect{r.X, r.Y, r.W, height}
	r.Y, r.H = r.Y+height+gap, r.H-height-gap
	return strip
}

// TakeBottom is TakeTop for the bottom.
func (r *Rect) TakeBottom(height, gap float64) Rect {
	strip := Rect{r.X, r.Y + r.H - height, r.W, height}
	r.H -= height + gap
	return strip
}

// TakeLeft is TakeTop for the left side.
func (r *Rect) TakeLeft(width, gap float64) Rect {
	strip := Rect{r.X, r.Y, width, r.H}
	r.X, r.W = r.X+width+gap, r.W-width-gap
	return strip
}

// TakeRight is TakeTop for the right side.
func (r *Rect) TakeRight(width, gap float64) Rect {
	strip := Rect{r.X + r.W - width, r.Y, width, r.H}
	r.W -= width + gap
	return strip
}
