package hunt

import (
	"math"
	"slices"

	"saucerhunt/internal/numeric"
	"saucerhunt/results/exact"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// A fit is what priority makes of a measurement, for a weapon of damage 1.
type fit struct {
	line exact.LinearFit
	// slope is the line's, or 0 with nothing to fit, as in a game too short for a shot.
	slope figure
	// exponential is tabulated under that model, if the accuracies allow one.
	exponential []exact.Point
}

func newFit(config Config, m measurement, measured *accuracies) *fit {
	f := &fit{line: config.Calibration.fitLine(measured.points)}
	if numeric.IsFinite(f.line.Slope) {
		f.slope = measured.figure(func(points []exact.Point) float64 { return config.Calibration.fitLine(points).Slope })
	}
	if config.Calibration.Model == Exponential {
		f.exponential = tabulateExponential(m, measured)
	}
	return f
}

// fitLine returns the line of accuracy against delay in seconds.
func (c CalibrationConfig) fitLine(points []exact.Point) exact.LinearFit {
	if c.Model != TwoPoint || len(points) < 2 {
		return exact.FitLine(points)
	}
	second := exact.Point{X: c.twoPointMS() / 1000}
	second.Y = float64(curveOf(points, 1).At(numeric.FromMillis(c.twoPointMS()))) / accuracyUnits
	fit := exact.FitLine([]exact.Point{points[0], second})
	fit.R = math.NaN()
	return fit
}

// linesOf returns the lines by which priority orders the weapons: the fitted
// ones, but with no difference between slopes that noise could explain.
func linesOf(config Config, fits []*fit) []uplink.Line {
	// The gentlest fall that a line can hold. Times the damage, it sets flat lines in order of damage.
	const gentlestFall = 1 / accuracyUnits
	lines := make([]uplink.Line, len(fits))
	for i, f := range fits {
		damage := damageOf(config.Weapons[i])
		lines[i].PerSecond = impactOf(trustedSlope(f.slope, config.Saucer.DiesOnHit, gentlestFall), damage)
		if numeric.IsFinite(f.line.Intercept) {
			lines[i].Base = impactOf(f.line.Intercept, damage)
		}
	}
	// Priority reads only the slopes, so they must spell out the places. From the last place to the
	// first, the weapons of each share the steepest of their slopes, or one just steeper than the place after.
	limit := uplink.Impact(math.MaxInt64)
	for _, place := range slices.Backward(placesOf(config, fits, lines)) {
		for _, i := range place {
			limit = min(limit, lines[i].PerSecond)
		}
		for _, i := range place {
			lines[i].PerSecond = limit
		}
		limit--
	}
	return lines
}

// placesOf sorts the weapons into places in the queue. The next place goes to
// those that no other must precede, and when saucers die to the heaviest of them.
func placesOf(config Config, fits []*fit, lines []uplink.Line) [][]int {
	heavier := heavierTwins(config)
	before := make([]weapons.Set, len(fits)) // those that must precede each
	for a := range fits {
		for b := range fits {
			lead := float64(lines[b].PerSecond - lines[a].PerSecond)
			if lead <= 0 {
				continue
			}
			slopeA := fits[a].slope.times(float64(damageOf(config.Weapons[a])) * accuracyUnits)
			slopeB := fits[b].slope.times(float64(damageOf(config.Weapons[b])) * accuracyUnits)
			if lead > slopeA.minus(slopeB).noise() || slices.Contains(heavier[b], uplink.Flow(a)) {
				before[b] |= weapons.Only(weapons.ID(a))
			}
		}
	}
	var places [][]int
	for placed := weapons.Set(0); ; {
		var place []int
		for i := range fits {
			if !placed.Has(weapons.ID(i)) && before[i]&^placed == 0 {
				place = append(place, i)
			}
		}
		if place == nil {
			return places
		}
		if config.Saucer.DiesOnHit {
			place = heaviestOf(config, place)
		}
		for _, i := range place {
			placed |= weapons.Only(weapons.ID(i))
		}
		places = append(places, place)
	}
}

func heaviestOf(config Config, some []int) []int {
	var most float64
	for _, i := range some {
		most = max(most, config.Weapons[i].Damage)
	}
	return slices.DeleteFunc(some, func(i int) bool { return config.Weapons[i].Damage < most })
}
