package numeric

import (
	"math"
	"testing"
)

func agrees(got, want float64) bool {
	return got == want || math.IsNaN(got) && math.IsNaN(want) || !math.IsInf(want, 0) && math.Abs(got-want) <= 0x1p-50*math.Abs(want)
}

func TestExpAgreesWithMath(t *testing.T) {
	xs := []float64{0, 1e-300, -1e-17, 710, 1e300, -746, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for x := -708.0; x < 709; x += 0.0371 {
		xs = append(xs, x, x/1000)
	}
	for _, x := range xs {
		if got, want := Exp(x), math.Exp(x); !agrees(got, want) {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestLogAgreesWithMath(t *testing.T) {
	xs := []float64{1, 1 + 0x1p-52, 1 - 0x1p-53, 0, -1, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	for x := -708.0; x < 709; x += 0.0371 {
		xs = append(xs, math.Exp(x), math.Exp(x/1000))
	}
	for _, x := range xs {
		if got, want := Log(x), math.Log(x); !agrees(got, want) {
			t.Fatalf("Log(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestTheSmallestNumber(t *testing.T) {
	const smallest, log = math.SmallestNonzeroFloat64, -1074 * math.Ln2
	if !agrees(Log(smallest), log) || Exp(log) != smallest {
		t.Errorf("got %v and %v, want %v and %v", Log(smallest), Exp(log), log, smallest)
	}
}

func TestTheBitsAreTheSameOnEveryProcessor(t *testing.T) {
	var digest uint64
	for i := 1.0; i <= 10_000; i++ {
		digest = 31*digest + math.Float64bits(Exp((i-5000)/73))
		digest = 31*digest + math.Float64bits(Log(i/73))
	}
	if want := uint64(0x55d089ac6923dd67); digest != want {
		t.Errorf("got %#x, want %#x", digest, want)
	}
}
