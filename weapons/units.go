package weapons

import (
	"math"
	"time"
)

// BaseTick is the tick for which speeds are stated, whatever tick a game uses.
const BaseTick = 33 * time.Millisecond

const baseTickMicros = int64(BaseTick / time.Microsecond)

// A Distance is a length in millionths of a cell. Decimal units keep lengths
// such as 0.2 exact, and integers keep a game the same on every processor.
type Distance int64

// Cell is the width of a column and the height of a row.
const Cell Distance = 1_000_000

// Cells returns the Distance nearest to n cells.
func Cells(n float64) Distance { return Distance(math.Round(n * float64(Cell))) }

// Cells returns d in cells.
func (d Distance) Cells() float64 { return float64(d) / float64(Cell) }

// A Speed is the Distance covered in one BaseTick.
type Speed int64

// Over returns the distance covered in d, rounded down. It is exact for any
// speed that a config allows and for up to ten hours.
func (s Speed) Over(d time.Duration) Distance {
	return Distance(int64(s) * d.Microseconds() / baseTickMicros)
}

// TimeFor returns the shortest time, in whole microseconds, in which s covers
// d. Neither may be negative, and s must not be 0.
func (s Speed) TimeFor(d Distance) time.Duration {
	return time.Duration((int64(d)*baseTickMicros+int64(s)-1)/int64(s)) * time.Microsecond
}

// Points is a score in thousandths of a point.
type Points int64

// Point is one whole point.
const Point Points = 1000

// PointsOf returns the Points nearest to n whole points.
func PointsOf(n float64) Points { return Points(math.Round(n * float64(Point))) }

// Float returns p in whole points.
func (p Points) Float() float64 { return float64(p) / float64(Point) }
