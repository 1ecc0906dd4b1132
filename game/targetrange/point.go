package targetrange

import "math"

// A Length is in thousandths of a pixel.
type Length int64

// Pixel is one whole pixel.
const Pixel Length = 1000

// Pixels returns the Length nearest to n pixels.
func Pixels(n float64) Length { return Length(math.Round(n * float64(Pixel))) }

// Pixels returns l in pixels.
func (l Length) Pixels() float64 { return float64(l) / float64(Pixel) }

// A Point is a place, from the field's top left corner, or the way from one to another.
type Point struct{ X, Y Length }

// Plus returns the sum.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus returns the way from q to p.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scaled returns p times a fraction, rounded towards 0.
func (p Point) Scaled(top, bottom int64) Point {
	return Point{p.X * Length(top) / Length(bottom), p.Y * Length(top) / Length(bottom)}
}

// Length returns the distance from the origin, rounded down. IEEE 754 fixes every bit of a square root.
func (p Point) Length() Length { return Length(math.Sqrt(float64(p.X*p.X + p.Y*p.Y))) }

// withLength returns a way in the same direction, or none if p has no direction.
func (p Point) withLength(length Length) Point {
	return p.Scaled(int64(length), int64(max(1, p.Length())))
}
