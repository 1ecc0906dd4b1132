package scene

// Screens are laid out on a page of this size, which is scaled to the window.
const (
	Width  = 960
	Height = 540
)

// A Point is a place on the page.
type Point struct{ X, Y float64 }

// Plus returns the point moved by x and y.
func (p Point) Plus(x, y float64) Point { return Point{p.X + x, p.Y + y} }

// A Rect is an area of the page.
type Rect struct{ X, Y, W, H float64 }

// Holds reports whether the point is inside.
func (r Rect) Holds(p Point) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// At returns the point at those shares of the width and height.
func (r Rect) At(across, down float64) Point { return Point{r.X + across*r.W, r.Y + down*r.H} }

// Cell returns the i-th cell, row by row, of a grid that fills r with gaps between its cells.
func (r Rect) Cell(i, columns, rows int, gap float64) Rect {
	w, h := (r.W+gap)/float64(columns), (r.H+gap)/float64(rows)
	return Rect{r.X + float64(i%columns)*w, r.Y + float64(i/columns)*h, w - gap, h - gap}
}

// FieldArea is where saucers fly and bullets climb.
func FieldArea() Rect { return Rect{0, 46, Width, 334} }

// CardArea returns the place of one weapon's card among so many.
func CardArea(weapon, weapons int) Rect {
	const widest, mostInOneRow, mostInARow = 228, 12, 16
	area, columns, gap := Rect{12, 456, Width - 24, 76}, weapons, 8.0
	rows := 1
	if weapons > mostInOneRow {
		rows = max(2, (weapons+mostInARow-1)/mostInARow)
		columns = (weapons + rows - 1) / rows
	}
	if weapons > 6 {
		gap = 3
	}
	if needed := float64(columns)*(widest+gap) - gap; needed < area.W {
		area.X, area.W = (Width-needed)/2, needed
	}
	return area.Cell(weapon, columns, rows, gap)
}
