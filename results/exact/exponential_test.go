package exact

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/internal/numeric"
	"saucerhunt/internal/testkit"
)

func TestFitExponentialRecoversACurve(t *testing.T) {
	for _, rate := range []float64{-0.5, -0.004, -1e-7, 0.02} {
		var points []Point
		for _, x := range []float64{10, 50, 100, 200, 400} {
			points = append(points, Point{x, 0.9 * math.Exp(rate*x)})
		}
		fit := FitExponential(points)
		near(t, "rate", fit.Rate, rate, 1e-9*math.Abs(rate))
		near(t, "scale", fit.Scale, 0.9, 1e-9)
		near(t, "R2", fit.R2, 1, 1e-9)
	}
}

// With two values of x, least squares on y passes through the means, and least squares on log y would not.
func TestFitExponentialWorksOnTheOriginalScale(t *testing.T) {
	fit := FitExponential([]Point{{0, 1}, {0, 15}, {1, 1}, {1, 3}})
	near(t, "scale", fit.Scale, 8, 1e-13)
	near(t, "rate", fit.Rate, math.Log(0.25), 1e-13)
	near(t, "R2", fit.R2, 1-100.0/136, 1e-13)
}

func TestNoRateFitsBetter(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		var points []Point
		for x, y := range rapid.SliceOfN(rapid.IntRange(1, 1000), 3, 8).Draw(t, "ys") {
			points = append(points, Point{float64(x), float64(y)})
		}
		fit := FitExponential(points)
		var squares float64
		for _, p := range points {
			squares += (p.Y - fit.At(p.X)) * (p.Y - fit.At(p.X))
		}
		for rate := -8.0; rate <= 8; rate += 0.01 {
			var yy, ye, ee float64
			for _, p := range points {
				e := math.Exp(rate * p.X)
				yy, ye, ee = yy+p.Y*p.Y, ye+p.Y*e, ee+e*e
			}
			if rival := yy - ye*ye/ee; !(squares <= rival+1e-9*yy) {
				t.Fatalf("rate %v leaves %v, but %v leaves %v", fit.Rate, squares, rate, rival)
			}
		}
	})
}

func TestFitExponentialFarFromZero(t *testing.T) {
	const now = 1.7e12
	for _, ratio := range []float64{0.5, 2} {
		fit := FitExponential([]Point{{now, 8}, {now + 1, 8 * ratio}, {now + 2, 8 * ratio * ratio}})
		near(t, "rate", fit.Rate, math.Log(ratio), 1e-13)
		near(t, "the curve", fit.At(now+1), 8*ratio, 1e-12)
		if numeric.IsFinite(fit.Scale) {
			t.Errorf("scale = %v, want none", fit.Scale)
		}
	}
}

func TestFitExponentialWithNothingToFit(t *testing.T) {
	for _, points := range [][]Point{nil, {{1, 2}}, {{1, 2}, {1, 3}}, {{0, 1}, {1, 0}}, {{0, -1}, {1, -2}}, {{0, 1}, {1, math.NaN()}}} {
		if fit := FitExponential(points); numeric.IsFinite(fit.Scale) || numeric.IsFinite(fit.Rate) || numeric.IsFinite(fit.R2) || !math.IsNaN(fit.At(1)) {
			t.Errorf("%v gave %+v", points, fit)
		}
	}
	if flat := FitExponential([]Point{{0, 0.1}, {1, 0.1}, {3, 0.1}}); flat.Rate != 0 || flat.At(9) != 0.1 || numeric.IsFinite(flat.R2) {
		t.Errorf("a flat curve gave %+v", flat)
	}
}

func TestFitExponentialHasTheSameBitsOnEveryProcessor(t *testing.T) {
	fit := FitExponential([]Point{{0, 0.92}, {50, 0.66}, {100, 0.49}, {200, 0.25}, {300, 0.14}})
	if got, want := [3]float64{fit.Scale, fit.Rate, fit.R2}, [3]float64{0.917609069466704, -0.00639397477833195, 0.9996458509486075}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
