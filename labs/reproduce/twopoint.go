package reproduce

import (
	"cmp"
	"math"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/exact"
)

// A twoPointFit is how the lines through two points, at no delay and at one other,
// compare with the lines fitted to all the delays.
type twoPointFit struct {
	delay float64
	// slopeError is the median over weapons of how far the slope is off, as a share of the full fit's.
	slopeError results.Number
	// miss and fullMiss are the medians of each line's root-mean-square distance from the measured curve.
	miss, fullMiss results.Number
	// agreement is the share of pairs of weapons that both put in the same order of slope.
	agreement results.Number
}

// midRange is the second point by which the shortcut is judged. The paper names none.
const midRange = 495

func (c curve) twoPointLine(delay float64) exact.LinearFit {
	return exact.LinearFit{Intercept: float64(c.at(0)), Slope: float64(c.at(delay)-c.at(0)) / delay}
}

func (c curve) distanceFrom(line exact.LinearFit) results.Number {
	var squares results.Number
	for i, delay := range c.delays {
		miss := c.impacts[i].Mean - results.Number(line.Intercept) - results.Number(line.Slope*delay)
		squares += miss * miss
	}
	return results.Number(math.Sqrt(float64(squares) / float64(len(c.delays))))
}

func (g impactGrid) shortcutAt(delay float64) twoPointFit {
	slopes := lists.Each(g.curves, func(c curve) results.Number { return results.Number(c.twoPointLine(delay).Slope) })
	var alike, pairs results.Number
	for i, a := range g.curves {
		for j, b := range g.curves[:i] {
			pairs++
			if cmp.Compare(slopes[i], slopes[j]) == cmp.Compare(a.line.Slope, b.line.Slope) {
				alike++
			}
		}
	}
	medianOf := func(of func(curve) results.Number) results.Number { return median(lists.Each(g.curves, of)) }
	return twoPointFit{
		delay:      delay,
		slopeError: medianOf(func(c curve) results.Number { return abs(c.overSlope(results.Number(c.twoPointLine(delay).Slope)) - 1) }),
		miss:       medianOf(func(c curve) results.Number { return c.distanceFrom(c.twoPointLine(delay)) }),
		fullMiss:   medianOf(func(c curve) results.Number { return c.distanceFrom(c.line) }),
		agreement:  alike / pairs,
	}
}

func (g impactGrid) shortcuts() []twoPointFit {
	return lists.Each(g.curves[0].delays[1:], g.shortcutAt)
}
