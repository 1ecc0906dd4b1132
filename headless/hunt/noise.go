package hunt

import (
	"math"

	"saucerhunt/results/exact"
)

// Calibration's games are a sample, so every figure made from them has noise.
// The delays and the weapons share those games, and so their errors are not
// independent. The jackknife allows for that: it makes each figure again without
// each block of games in turn, and takes the spread of the answers.
//
// These figures decide games. Each product's float64 conversion keeps the compiler
// from fusing it with an addition, so that every processor gets the same bits.
const (
	blocks = 20
	// noiseErrors is how many standard errors noise may reach. It passes them once in 1,300 times.
	noiseErrors = 4
)

// accuracies are a weapon's accuracy against the delay in seconds.
type accuracies struct {
	points []exact.Point
	// without[b] is the same points from all games but those of block b.
	without [blocks][]exact.Point
}

// figure makes a figure from the accuracies, along with its noise.
func (a *accuracies) figure(of func([]exact.Point) float64) figure {
	f := figure{value: of(a.points)}
	for b, points := range a.without {
		f.without[b] = of(points)
	}
	return f
}

func (a *accuracies) at(i int) figure {
	return a.figure(func(points []exact.Point) float64 { return points[i].Y })
}

// A figure is a number from calibration, and what it would be without each block of games.
type figure struct {
	value   float64
	without [blocks]float64
}

func (f figure) times(factor float64) figure {
	f.value = float64(f.value * factor)
	for b := range f.without {
		f.without[b] = float64(f.without[b] * factor)
	}
	return f
}

func (f figure) minus(other figure) figure {
	f.value -= other.value
	for b := range f.without {
		f.without[b] -= other.without[b]
	}
	return f
}

// noise returns how far from its true value chance may have put the figure.
func (f figure) noise() float64 {
	var sum, squares float64
	for _, value := range f.without {
		sum += value
	}
	for _, value := range f.without {
		deviation := value - sum/blocks
		squares += float64(deviation * deviation)
	}
	return float64(noiseErrors * math.Sqrt(squares*(blocks-1)/blocks))
}

// isClear reports whether the figure is further from 0 than noise could have put it.
func (f figure) isClear() bool { return math.Abs(f.value) > f.noise() }

// trustedSlope returns what a policy should believe of a slope against delay. One
// that noise could explain is flat. When saucers die on a hit, a shot that is held
// back may lose its kill, and delays the next saucer, so it falls by at least so much.
func trustedSlope(slope figure, diesOnHit bool, leastFall float64) float64 {
	trusted := 0.0
	if slope.isClear() {
		trusted = slope.value
	}
	if diesOnHit {
		return min(trusted, -leastFall)
	}
	return trusted
}
