package reproduce

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"saucerhunt/headless/hunt"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/exact"
	"saucerhunt/results/vary"
	"saucerhunt/weapons"
)

// A curve is one weapon's expected impact against the delay in milliseconds.
type curve struct {
	weapon      weapons.Config
	delays      []float64
	impacts     []results.Estimate
	line        exact.LinearFit
	slopeCI95   results.Number
	exponential exact.ExponentialFit
}

// An impactGrid is the curves of the paper's section 5, by speed and then by area of effect.
type impactGrid struct {
	speeds, areas []float64
	curves        []curve
}

func (s *Study) impactStages() []stage {
	return []stage{
		{preset: "impact", keep: func(sweep results.Sweep, configs []hunt.Config) {
			s.impact = impactGrid{numbersOf(sweep.Axes[0]), numbersOf(sweep.Axes[1]), curvesOf(sweep, configs, 2)}
		}},
		{
			preset: "impact", settings: []string{"weapon.shot.speed=0.5", "weapon.shot.aoe=7"}, varied: []string{"weapon.shot.damage=1,3,16"},
			keep: func(sweep results.Sweep, configs []hunt.Config) { s.damages = curvesOf(sweep, configs, 0) },
		},
	}
}

func numbersOf(axis vary.Axis) []float64 {
	return lists.Each(axis.Values, func(value vary.Value) float64 {
		x, _ := value.Number()
		return x
	})
}

func curvesOf(sweep results.Sweep, configs []hunt.Config, delayAxis int) []curve {
	var curves []curve
	for first := range sweep.Conditions {
		if sweep.Axes.Place(first, delayAxis) > 0 {
			continue
		}
		c := curve{weapon: configs[first].Weapons[0], delays: numbersOf(sweep.Axes[delayAxis])}
		for i := range c.delays {
			c.impacts = append(c.impacts, sweep.Conditions[first+i*sweep.Axes.Stride(delayAxis)].Weapons[0].ExpectedImpact)
		}
		curves = append(curves, c.between(0, math.Inf(1)))
	}
	return curves
}

// between returns the part of the curve from one delay to another, fitted anew.
func (c curve) between(from, to float64) curve {
	part := curve{weapon: c.weapon}
	var points []exact.Point
	for i, delay := range c.delays {
		if from <= delay && delay <= to {
			part.delays = append(part.delays, delay)
			part.impacts = append(part.impacts, c.impacts[i])
			points = append(points, exact.Point{X: delay, Y: float64(c.impacts[i].Mean)})
		}
	}
	fit := results.FitGroups([]results.Group{{Points: points}})[0]
	part.line = fit.Line
	part.slopeCI95 = fit.SlopeCI95
	part.exponential = fit.Exponential
	return part
}

func (c curve) at(delay float64) results.Number { return c.impacts[slices.Index(c.delays, delay)].Mean }

// lostBy returns the share of the undelayed impact that a delay takes.
func (c curve) lostBy(delay float64) results.Number {
	accuracyAt := func(delay float64) results.Estimate {
		return c.impacts[slices.Index(c.delays, delay)].Per(c.weapon.Damage)
	}
	return 1 - accuracyOver(accuracyAt(delay), accuracyAt(0))
}

// accuracyOver returns the ratio of two accuracies. Unlike Estimate.Over, it accepts a baseline that has no interval because it seldom misses.
func accuracyOver(accuracy, baseline results.Estimate) results.Number {
	if !baseline.CI95.Defined() && baseline.Mean > 0.5 {
		return accuracy.Mean / baseline.Mean
	}
	return accuracy.Over(baseline)
}

// overSlope returns the ratio of a slope to this curve's, unless that cannot be told from zero.
func (c curve) overSlope(slope results.Number) results.Number {
	return results.Estimate{Mean: slope}.Over(results.Estimate{Mean: results.Number(c.line.Slope), CI95: c.slopeCI95})
}

// exponentialLead is by how much the exponential's R² exceeds the line's.
func (c curve) exponentialLead() results.Number {
	return results.Number(c.exponential.R2 - c.line.R*c.line.R)
}

func (g impactGrid) of(speed, aoe float64) curve {
	return g.curves[slices.Index(g.speeds, speed)*len(g.areas)+slices.Index(g.areas, aoe)]
}

func (g impactGrid) withSpeed(speed float64) []curve {
	return lists.Where(g.curves, func(c curve) bool { return c.weapon.Speed == speed })
}

// quantile returns the empirical quantile of the numbers that are defined.
func quantile(share float64, numbers []results.Number) results.Number {
	values := lists.Each(lists.Where(numbers, results.Number.Defined), func(n results.Number) float64 { return float64(n) })
	if len(values) == 0 {
		return results.Undefined()
	}
	slices.Sort(values)
	return results.Number(stat.Quantile(share, stat.Empirical, values, nil))
}

func median(numbers []results.Number) results.Number { return quantile(0.5, numbers) }

func abs(n results.Number) results.Number { return max(n, -n) }
