package headless

import (
	"context"
	"math"
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/millis"
	"saucerhunt/results"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

const accuracyUnits = float64(game.ImpactsPerPoint / uplink.Impact(weapons.Point))

// Learn returns all that any policy needs to play the config, but a Tuning only
// if the config's own policy is tuned. Of the options it uses Workers and Progress.
func Learn(ctx context.Context, config Config, options Options) (Knowledge, error) {
	if config.Network.Policy != game.Tuned {
		config.Network.Policy = game.Curve
	}
	if err := config.Check(); err != nil {
		return Knowledge{}, err
	}
	meter := &meter{report: options.Progress, Progress: Progress{Total: calibrationGames([]Config{config}), Calibrating: true}}
	return newCalibrator(options.workers(), meter).learn(ctx, config)
}

// A calibrator learns for the configs of one job. It takes each measurement once.
type calibrator struct {
	workers      int
	meter        *meter
	measurements map[measurement][]results.Point
}

func newCalibrator(workers int, meter *meter) *calibrator {
	return &calibrator{workers: workers, meter: meter, measurements: map[measurement][]results.Point{}}
}

func needsLines(config Config) bool {
	return config.Network.Policy == game.Priority || needsCurves(config)
}

func needsCurves(config Config) bool {
	return config.Network.Policy == game.Curve || config.Network.Policy == game.Tuned
}

// calibrationGames returns how many games a calibrator will report for the configs.
func calibrationGames(configs []Config) int64 {
	var games int64
	counted := map[measurement]bool{}
	count := func(m measurement) {
		if !counted[m] {
			counted[m], games = true, games+int64(m.calibration.Games*len(m.delaysMS()))
		}
	}
	for _, config := range configs {
		for i := 0; needsLines(config) && i < len(config.Weapons); i++ {
			m := measurementOf(config, config.Weapons[i])
			if count(m); needsCurves(config) {
				count(m.tail())
			}
		}
		if config.Network.Policy == game.Tuned {
			games += tuningGames
		}
	}
	return games
}

// prepare gives the condition its config's policy, and returns what that learned.
func (c *calibrator) prepare(ctx context.Context, config Config, condition *condition) (Knowledge, error) {
	knowledge, err := c.learn(ctx, config)
	if err != nil {
		return Knowledge{}, err
	}
	condition.policy, err = knowledge.Policy(config)
	return knowledge, err
}

func (c *calibrator) learn(ctx context.Context, config Config) (Knowledge, error) {
	var k Knowledge
	for i := 0; needsLines(config) && i < len(config.Weapons); i++ {
		m, damage := measurementOf(config, config.Weapons[i]), uplink.Impact(config.Weapons[i].Weapon().Damage)
		points, err := c.measure(ctx, m)
		if err != nil {
			return Knowledge{}, err
		}
		line := lineOf(config.Calibration.fit(points), damage)
		k.Lines = append(k.Lines, line)
		if config.Calibration.Model == Exponential {
			k.Exponentials = append(k.Exponentials, exponentialOf(m, points, damage, line))
		}
		if needsCurves(config) {
			tail, err := c.measure(ctx, m.tail())
			if err != nil {
				return Knowledge{}, err
			}
			k.Curves = append(k.Curves, curveOf(slices.Concat(points, tail), damage))
		}
	}
	if config.Network.Policy != game.Tuned {
		return k, nil
	}
	var err error
	k.Tuning, err = c.tune(ctx, config, k)
	return k, err
}

func impactOf(accuracy float64, damage uplink.Impact) uplink.Impact {
	return damage * uplink.Impact(math.Round(accuracy*accuracyUnits))
}

// fit returns the line of accuracy against delay in seconds.
func (c CalibrationConfig) fit(points []results.Point) results.LinearFit {
	if c.Model != TwoPoint || len(points) < 2 {
		return results.FitLine(points)
	}
	second := results.Point{X: c.twoPointMS() / 1000}
	second.Y = float64(curveOf(points, 1).At(millis.Duration(c.twoPointMS()))) / accuracyUnits
	fit := results.FitLine([]results.Point{points[0], second})
	fit.R = results.Undefined()
	return fit
}

// lineOf is flat with nothing to fit, as in a game too short for a shot.
func lineOf(fit results.LinearFit, damage uplink.Impact) uplink.Line {
	if !fit.Slope.Defined() {
		return uplink.Line{}
	}
	return uplink.Line{Base: impactOf(float64(fit.Intercept), damage), PerSecond: impactOf(float64(fit.Slope), damage)}
}

func curveOf(points []results.Point, damage uplink.Impact) uplink.Curve {
	var curve uplink.Curve
	for _, p := range points {
		curve = append(curve, uplink.Point{Delay: millis.Duration(1000 * p.X), Impact: impactOf(p.Y, damage)})
	}
	return curve
}

// exponentialOf tabulates the fit to the accuracies above 0, or else takes the line.
func exponentialOf(m measurement, points []results.Point, damage uplink.Impact, line uplink.Line) uplink.Curve {
	fit := results.FitExponential(slices.DeleteFunc(slices.Clone(points), func(p results.Point) bool { return p.Y == 0 }))
	if !fit.Rate.Defined() {
		return line.Curve()
	}
	// A fit may pass 1 where the measurements level off. It must only not grow without end.
	const highest = 4
	var fitted []results.Point
	for _, delayMS := range slices.Concat(m.delaysMS(), m.tail().delaysMS()) {
		fitted = append(fitted, results.Point{X: delayMS / 1000, Y: min(highest, fit.At(delayMS/1000))})
	}
	return curveOf(fitted, damage)
}
