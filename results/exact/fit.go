package exact

import "math"

// A Point is one measurement.
type Point struct{ X, Y float64 }

// A LinearFit is a least-squares line and Pearson's correlation.
type LinearFit struct{ Slope, Intercept, R float64 }

// FitLine fits a line to the points. All of it is undefined without two
// distinct X, and R is undefined if Y never changes.
//
// Fitted lines decide games, so the result must have the same bits on every
// processor. No library promises that; here each product's float64 conversion
// keeps the compiler from fusing it with the addition.
func FitLine(points []Point) LinearFit {
	if len(points) == 0 {
		return LinearFit{math.NaN(), math.NaN(), math.NaN()}
	}
	// Measuring from the first point keeps equal values exactly equal to their mean.
	origin := points[0]
	var meanX, meanY float64
	for _, p := range points {
		meanX += p.X - origin.X
		meanY += p.Y - origin.Y
	}
	meanX, meanY = origin.X+meanX/float64(len(points)), origin.Y+meanY/float64(len(points))

	var xx, xy, yy float64
	for _, p := range points {
		dx, dy := p.X-meanX, p.Y-meanY
		xx += float64(dx * dx)
		xy += float64(dx * dy)
		yy += float64(dy * dy)
	}
	slope := xy / xx
	return LinearFit{Slope: slope, Intercept: meanY - float64(slope*meanX), R: xy / math.Sqrt(xx*yy)}
}
