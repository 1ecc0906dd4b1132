package results

import (
	"cmp"
	"math"
	"slices"

	"saucerhunt/results/exact"
)

// Fits is the result of fitting curves to a table of measurements.
type Fits struct {
	// X, Y and By are the columns' names, as the table spells them.
	X, Y string
	By   []string
	// Groups are in order of rank.
	Groups  []GroupFit
	Skipped []SkippedRows
	// Notes are cautions about how the table was read.
	Notes []string
}

// SkippedRows are the lines of a table that were left out for one reason.
type SkippedRows struct {
	// Reason completes "Skipped 3 rows with …".
	Reason string
	Lines  []int
}

// A Group is the measurements that share a value in each of some columns.
type Group struct {
	Key    []string
	Points []exact.Point
}

// A GroupFit is a group's line and exponential.
type GroupFit struct {
	Group
	// Rank is 1 for the steepest fall, and 0 with no line. Equal slopes share a rank.
	Rank int
	Line exact.LinearFit
	// SlopeCI95 is the half-width of the slope's 95% interval. It needs three points.
	SlopeCI95   Number
	Exponential exact.ExponentialFit
}

// FitGroups fits each group, and returns them in order of rank, those with no line last.
func FitGroups(groups []Group) []GroupFit {
	var ranked, unranked []GroupFit
	for _, group := range groups {
		fit := GroupFit{Group: group, Exponential: exact.FitExponential(group.Points)}
		fit.Line, fit.SlopeCI95 = fitAnyLine(group.Points)
		if Number(fit.Line.Slope).Defined() {
			ranked = append(ranked, fit)
		} else {
			unranked = append(unranked, fit)
		}
	}
	slices.SortStableFunc(ranked, func(a, b GroupFit) int { return cmp.Compare(a.Line.Slope, b.Line.Slope) })
	for i := range ranked {
		ranked[i].Rank = i + 1
		if i > 0 && ranked[i].Line.Slope == ranked[i-1].Line.Slope {
			ranked[i].Rank = ranked[i-1].Rank
		}
	}
	return append(ranked, unranked...)
}

// fitAnyLine fits a line as exact.FitLine does, to values of any size. It scales them by powers of
// two, which changes no digit and keeps their squares within a float64.
func fitAnyLine(points []exact.Point) (line exact.LinearFit, slopeCI95 Number) {
	least, most := exact.Bounds(points)
	_, xPower := math.Frexp(max(-least.X, most.X))
	_, yPower := math.Frexp(max(-least.Y, most.Y))
	scaled := make([]exact.Point, len(points))
	for i, p := range points {
		scaled[i] = exact.Point{X: math.Ldexp(p.X, -xPower), Y: math.Ldexp(p.Y, -yPower)}
	}
	line = exact.FitLine(scaled)
	return exact.LinearFit{
		Slope:     math.Ldexp(line.Slope, yPower-xPower),
		Intercept: math.Ldexp(line.Intercept, yPower),
		R:         max(-1, min(line.R, 1)),
	}, Number(math.Ldexp(float64(slopeInterval(scaled, line.Slope)), yPower-xPower))
}

// slopeInterval is Student's interval with n − 2 degrees of freedom.
func slopeInterval(points []exact.Point, slope float64) Number {
	n := float64(len(points))
	var mean exact.Point // from the first point, so that a large offset costs no digits
	for _, p := range points {
		mean.X += (p.X - points[0].X) / n
		mean.Y += (p.Y - points[0].Y) / n
	}
	var xx, residual float64
	for _, p := range points {
		dx, dy := p.X-points[0].X-mean.X, p.Y-points[0].Y-mean.Y
		miss := dy - slope*dx
		xx += dx * dx
		residual += miss * miss
	}
	return halfWidth(math.Sqrt(residual/(n-2)/xx), int64(len(points)-1))
}
