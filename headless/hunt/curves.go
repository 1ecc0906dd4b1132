package hunt

import (
	"math"
	"slices"

	"saucerhunt/internal/numeric"
	"saucerhunt/results/exact"
	"saucerhunt/uplink"
)

// leastDecay is the share of its impact that a curve loses in a second at the least, when saucers
// die on a hit. It is about the most that noise can hide, so a heavy weapon whose fall
// is hidden does not lose its place to a light one whose fall just shows.
const leastDecay = 0.05

func curveOf(points []exact.Point, damage uplink.Impact) uplink.Curve {
	var curve uplink.Curve
	for _, p := range points {
		curve = append(curve, uplink.Point{Delay: numeric.FromMillis(1000 * p.X), Impact: impactOf(p.Y, damage)})
	}
	return curve
}

// trustedCurve returns the accuracies with no bend, rise or fall that
// noise could explain. When saucers die on a hit, it falls all the way.
func trustedCurve(measured *accuracies, diesOnHit bool) []exact.Point {
	// The curve ends on the first of the delays from which nothing hits.
	end := len(measured.points) - 1
	for end > 0 && measured.points[end].Y == 0 && measured.points[end-1].Y == 0 {
		end--
	}
	if end <= 0 {
		return measured.points[:end+1]
	}
	corners := slices.Concat([]int{0}, clearBends(measured, 0, end), []int{end})
	curve := make([]exact.Point, len(corners))
	for i, corner := range corners {
		curve[i] = measured.points[corner]
	}
	level := measured.at(end)
	for i := len(curve) - 2; i >= 0; i-- {
		next, here := curve[i+1], measured.at(corners[i])
		switch {
		case diesOnHit:
			curve[i].Y = max(here.value, next.Y+float64(next.Y*leastDecay*(next.X-curve[i].X)))
		case here.minus(level).isClear(), next.Y == 0:
			level = here
		default:
			curve[i].Y = next.Y
		}
	}
	return curve
}

// clearBends returns the points between two at which the accuracies clearly leave
// a straight line. It is Douglas and Peucker's method, with noise as the tolerance.
func clearBends(measured *accuracies, from, to int) []int {
	first, last := measured.at(from), measured.at(to)
	bend, furthest := 0, 0.0
	for i := from + 1; i < to; i++ {
		along := (measured.points[i].X - measured.points[from].X) / (measured.points[to].X - measured.points[from].X)
		off := measured.at(i).minus(first).minus(last.minus(first).times(along))
		if off.isClear() && math.Abs(off.value) > furthest {
			bend, furthest = i, math.Abs(off.value)
		}
	}
	if bend == 0 {
		return nil
	}
	return slices.Concat(clearBends(measured, from, bend), []int{bend}, clearBends(measured, bend, to))
}

// tabulateExponential fits the accuracies above 0. It returns nil if they are too few to show the rate and its noise.
func tabulateExponential(m measurement, measured *accuracies) []exact.Point {
	fitHits := func(points []exact.Point) exact.ExponentialFit {
		return exact.FitExponential(slices.DeleteFunc(slices.Clone(points), func(p exact.Point) bool { return p.Y == 0 }))
	}
	rate := measured.figure(func(points []exact.Point) float64 { return fitHits(points).Rate })
	if !numeric.IsFinite(rate.value + rate.noise()) {
		return nil
	}
	fit := fitHits(measured.points)
	if trusted := trustedSlope(rate, m.saucer.DiesOnHit, leastDecay); trusted != rate.value {
		var sum float64
		for _, p := range measured.points {
			sum += p.Y
		}
		fit = exact.ExponentialFit{Scale: sum / float64(len(measured.points)), Rate: trusted}
	}
	// A fit may pass 1 where the measurements level off. It must only not grow without end.
	const highest = 4
	var fitted []exact.Point
	for _, delayMS := range slices.Concat(m.delaysMS(), m.tail().delaysMS()) {
		fitted = append(fitted, exact.Point{X: delayMS / 1000, Y: min(highest, fit.At(delayMS/1000))})
	}
	return fitted
}
