package exact

import (
	"math"
	"slices"

	"saucerhunt/internal/numeric"
)

// An ExponentialFit is the curve y = Scale × e^(Rate × x). R2 is the share of
// the variance of y that it explains, so it compares with the square of a line's R.
type ExponentialFit struct {
	Scale, Rate, R2 float64
	// anchor is the curve's highest point within the data, which is finite when Scale may not be.
	anchor Point
}

// At returns the curve's y at x. Near the data it is finite even if Scale is undefined.
func (f ExponentialFit) At(x float64) float64 {
	from := f.anchor
	if from == (Point{}) {
		from.Y = f.Scale
	}
	return float64(from.Y * numeric.Exp(float64(f.Rate*(x-from.X))))
}

// FitExponential fits an exponential by least squares on y itself, not on its
// logarithm. All of it is undefined unless every Y is above 0 and there are two
// distinct X. R2 is undefined if Y never changes, and Scale if x = 0 is so far
// from the data that a float64 cannot hold the curve there.
//
// Like FitLine's, the result has the same bits on every processor.
func FitExponential(points []Point) ExponentialFit {
	nothing := ExponentialFit{Scale: math.NaN(), Rate: math.NaN(), R2: math.NaN()}
	least, most := Bounds(points)
	span := most.X - least.X
	switch {
	case least.Y <= 0 || span <= 0 || !numeric.IsFinite(span) || !numeric.IsFinite(most.Y):
		return nothing
	case least.Y == most.Y:
		return ExponentialFit{Scale: most.Y, R2: math.NaN()}
	}

	unit, logs := make(unitSquare, len(points)), make([]Point, len(points))
	for i, p := range points {
		unit[i] = Point{(p.X - least.X) / span, p.Y / most.Y}
		logs[i] = Point{unit[i].X, numeric.Log(p.Y)}
	}
	best := unit.climb(unit.start(FitLine(logs).Slope))

	fit := ExponentialFit{
		Rate:   best.rate / span,
		R2:     1 - unit.residual(best)/unit.residual(unit.curve(0)),
		anchor: Point{least.X, float64(best.height * most.Y)},
	}
	if best.rate > 0 {
		fit.anchor.X = most.X
	}
	if !numeric.IsFinite(fit.Rate) || !numeric.IsFinite(fit.anchor.Y) {
		return nothing
	}
	const leastNormal = 0x1p-1022
	fit.Scale = fit.At(0)
	if !numeric.IsFinite(fit.Scale) || fit.Scale < leastNormal {
		fit.Scale = math.NaN()
	}
	return fit
}

// Bounds returns the corners of the smallest box around the points.
func Bounds(points []Point) (least, most Point) {
	least, most = Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, p := range points {
		least, most = Point{min(least.X, p.X), min(least.Y, p.Y)}, Point{max(most.X, p.X), max(most.Y, p.Y)}
	}
	return least, most
}

// A unitSquare is points scaled to lie from 0 to 1 on both axes, so that no sum overflows.
type unitSquare []Point

// A curve is the best exponential of one rate. The height has a closed form,
// which leaves only the rate to search for.
type curve struct {
	rate, height float64
	// pull is positive if a higher rate fits better, and negative if a lower one does.
	pull float64
}

// fromTop measures x from the side where the curve is highest, so that rate × x is never positive.
func fromTop(x, rate float64) float64 {
	if rate > 0 {
		return x - 1
	}
	return x
}

func (u unitSquare) curve(rate float64) curve {
	var ye, ee, yex, eex float64
	for _, p := range u {
		x := fromTop(p.X, rate)
		e := numeric.Exp(float64(rate * x))
		ye += float64(p.Y * e)
		ee += float64(e * e)
		yex += float64(p.Y * e * x)
		eex += float64(e * e * x)
	}
	return curve{rate: rate, height: ye / ee, pull: float64(yex*ee) - float64(eex*ye)}
}

// residual is the sum of the squared errors.
func (u unitSquare) residual(c curve) float64 {
	var squares float64
	for _, p := range u {
		miss := p.Y - float64(c.height*numeric.Exp(float64(c.rate*fromTop(p.X, c.rate))))
		squares += float64(miss * miss)
	}
	return squares
}

// start returns the curve of the log-linear fit's rate, unless one on a coarse
// grid is better: an outlier can put that rate beside a merely local optimum.
func (u unitSquare) start(logLinear float64) curve {
	curves := []curve{u.curve(logLinear)}
	for rate := 0.5; rate <= 1024; rate += rate {
		curves = append(curves, u.curve(-rate), u.curve(rate))
	}
	residuals := make([]float64, len(curves))
	for i, c := range curves {
		residuals[i] = u.residual(c)
	}
	return curves[slices.Index(residuals, slices.Min(residuals))]
}

// climb follows the pull in doubling steps until it turns, and then bisects.
func (u unitSquare) climb(near curve) curve {
	const mostSteps = 64
	if near.pull == 0 {
		return near
	}
	rising := near.pull > 0
	goesOn := func(c curve) bool { return c.pull != 0 && c.pull > 0 == rising }
	far, step := near, math.Copysign(math.Ldexp(1+math.Abs(near.rate), -8), near.pull)
	for i := 0; i < mostSteps && goesOn(far); i++ {
		near, far = far, u.curve(far.rate+step)
		step += step
	}
	for range mostSteps {
		rate := float64((near.rate + far.rate) / 2)
		if rate == near.rate || rate == far.rate {
			break
		}
		if middle := u.curve(rate); goesOn(middle) {
			near = middle
		} else {
			far = middle
		}
	}
	return far
}
