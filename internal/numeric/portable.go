package numeric

import "math"

// The bits of math.Exp and math.Log differ between processors. These versions use only operations
// that IEEE 754 defines exactly, and each product's float64 conversion keeps the compiler
// from fusing it with an addition. They are right to a few units in the last place.

// ln 2 in two parts. The first is short enough that its product with any exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x, with the special cases of math.Exp.
func Exp(x float64) float64 {
	const overflow, underflow = 710, -746
	switch {
	case math.IsNaN(x):
		return x
	case x > overflow:
		return math.Inf(1)
	case x < underflow:
		return 0
	}
	// e^x = 2^k × e^r, with r small enough for a short Taylor series.
	k := math.Round(float64(x * math.Log2E))
	r := x - float64(k*ln2High) - float64(k*ln2Low)
	series := 1.0
	for n := 14.0; n >= 1; n-- {
		series = 1 + float64(r/n*series)
	}
	return math.Ldexp(series, int(k))
}

// Log returns the natural logarithm of x, with the special cases of math.Log.
func Log(x float64) float64 {
	switch {
	case x < 0:
		return math.NaN()
	case x == 0:
		return math.Inf(-1)
	case math.IsNaN(x), math.IsInf(x, 1):
		return x
	}
	// x = 2^k × m with m near 1, and ln m = 2(s + s³/3 + s⁵/5 + …).
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	k, s := float64(exponent), (m-1)/(m+1)
	tail := 0.0
	for n := 23.0; n >= 3; n -= 2 {
		tail = float64(s * s * (1/n + tail))
	}
	half := s + float64(s*tail)
	return float64(k*ln2High) + (half + half + float64(k*ln2Low))
}

// IsFinite reports false for NaN and the infinities.
func IsFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
