package hunt

import (
	"math"
	"time"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
)

func buildPriority(config Config, k Knowledge) (uplink.Policy, error) {
	if config.Calibration.Model == Exponential {
		if !areCurves(k.Exponentials, len(config.Weapons)) {
			return nil, errLacking
		}
		return k.withHeavierFirst(uplink.Steepest(forecastOf(config, k.Exponentials)), heavierTwins(config)), nil
	}
	if len(k.Lines) != len(config.Weapons) {
		return nil, errLacking
	}
	return uplink.Priority(k.allLines(config)), nil
}

// A Line is a weapon's expected impact against delay, in points, as a report shows it. What is undefined is NaN.
type Line struct {
	Intercept, SlopePerMS, R float64
	// Place is the weapon's in priority's order, from 1, or 0 if that order changes with the wait.
	Place int
}

// shownLines returns the lines as they were fitted, and the order that priority takes from
// them. An exponential is shown by its height with no delay and its slope at the latency.
func shownLines(config Config, k Knowledge, fits []*fit) []Line {
	const impactsPerPoint = float64(link.ImpactsPerPoint)
	var shown []Line
	for i, weapon := range config.Weapons {
		fit := fits[i].line
		line := Line{Intercept: fit.Intercept, SlopePerMS: fit.Slope, R: fit.R}
		switch {
		case !numeric.IsFinite(fit.Slope):
		case k.Exponentials != nil:
			forecast := forecastOf(config, k.Exponentials)
			curve := forecast.Curves[i]
			line.Intercept, line.R = float64(curve.At(0))/impactsPerPoint, math.NaN()
			line.SlopePerMS = float64(curve.At(forecast.Latency+time.Millisecond)-curve.At(forecast.Latency)) / impactsPerPoint
		default:
			line.Intercept = float64(k.Lines[i].Base) / impactsPerPoint
			line.SlopePerMS = float64(impactOf(fit.Slope, damageOf(weapon))) / (impactsPerPoint * 1000)
		}
		if k.Exponentials == nil {
			steeper := lists.Where(k.Lines, func(other uplink.Line) bool { return other.PerSecond < k.Lines[i].PerSecond })
			line.Place = len(steeper) + 1
		}
		shown = append(shown, line)
	}
	return shown
}
