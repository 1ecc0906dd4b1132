package headless

import (
	"context"
	"math"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/pipeline"
	"saucerhunt/results"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// A solo is a weapon playing alone, by all that its accuracy depends on but the delay.
type solo struct {
	clock       game.ClockConfig
	field       game.FieldConfig
	saucer      game.SaucerConfig
	arcade      game.ArcadeConfig
	pipeline    pipeline.Config
	player      ai.Config
	calibration CalibrationConfig
	speed, aoe  float64
}

func soloOf(config Config, weapon weapons.Config) solo {
	config.Player.SameTickOrder = ""
	return solo{config.Game, config.Field, config.Saucer, config.Arcade, config.Pipeline, config.Player, config.Calibration, weapon.Speed, weapon.AoE}
}

// A calibrator measures weapons' lines for the configs of one job. It measures each solo once.
type calibrator struct {
	workers int
	meter   *meter
	fits    map[solo]results.LinearFit // accuracy against delay in seconds
}

func needsCalibration(config Config) bool { return config.Network.Policy == game.Priority }

// calibrationGames returns how many games a calibrator will play for the configs.
func calibrationGames(configs []Config) int64 {
	solos := map[solo]bool{}
	for _, config := range configs {
		for _, weapon := range config.Weapons {
			if needsCalibration(config) {
				solos[soloOf(config, weapon)] = true
			}
		}
	}
	var games int64
	for solo := range solos {
		games += int64(solo.calibration.Games * solo.calibration.Delays)
	}
	return games
}

// ImpactsPerPoint is the unit of the lines that Calibrate returns: a millionth
// of accuracy times a thousandth of a point.
const ImpactsPerPoint = accuracyUnits * uplink.Impact(weapons.Point)

const accuracyUnits = 1e6

// Calibrate measures each weapon's line, whatever the config's policy. Of the
// options it uses Workers and Progress.
func Calibrate(ctx context.Context, config Config, options Options) ([]uplink.Line, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	config.Network.Policy = game.Priority
	meter := &meter{report: options.Progress, Progress: Progress{Total: calibrationGames([]Config{config}), Calibrating: true}}
	lines, _, err := newCalibrator(options.workers(), meter).lines(ctx, config)
	return lines, err
}

func newCalibrator(workers int, meter *meter) *calibrator {
	return &calibrator{workers: workers, meter: meter, fits: map[solo]results.LinearFit{}}
}

// policy returns the config's policy, and the lines behind it if it has any.
func (c *calibrator) policy(ctx context.Context, config Config) (_ uplink.Policy, shown []results.Line, err error) {
	var lines []uplink.Line
	if needsCalibration(config) {
		lines, shown, err = c.lines(ctx, config)
	}
	return config.Network.Policy.Policy(lines), shown, err
}

// lines returns each weapon's line, as a policy takes it and as a report shows it.
func (c *calibrator) lines(ctx context.Context, config Config) (lines []uplink.Line, shown []results.Line, _ error) {
	const impactsPerPoint = results.Number(ImpactsPerPoint)
	for _, weapon := range config.Weapons {
		fit, err := c.fit(ctx, config, weapon)
		if err != nil {
			return nil, nil, err
		}
		// With nothing to fit, as in a game too short for a shot, the line is flat.
		var line uplink.Line
		result := results.Line{Weapon: weapon.Name, Intercept: fit.Intercept, SlopePerMS: fit.Slope, R: fit.R}
		if fit.Slope.Defined() {
			damage := uplink.Impact(weapon.Weapon().Damage)
			line.Base = damage * uplink.Impact(math.Round(float64(fit.Intercept)*accuracyUnits))
			line.PerSecond = damage * uplink.Impact(math.Round(float64(fit.Slope)*accuracyUnits))
			result.Intercept = results.Number(line.Base) / impactsPerPoint
			result.SlopePerMS = results.Number(line.PerSecond) / (impactsPerPoint * 1000)
		}
		lines, shown = append(lines, line), append(shown, result)
	}
	return lines, shown, nil
}

func (c *calibrator) fit(ctx context.Context, config Config, weapon weapons.Config) (results.LinearFit, error) {
	key := soloOf(config, weapon)
	if fit, known := c.fits[key]; known {
		return fit, nil
	}
	settings := config.Calibration
	alone := trial{games: settings.Games, seed: uint64(settings.Seed), workers: c.workers, meter: c.meter, brief: true}
	config.Weapons = []weapons.Config{weapon}
	delaysMS := make([]float64, settings.Delays)
	for i := range delaysMS {
		delaysMS[i] = settings.MaxDelayMS * float64(i) / float64(settings.Delays-1)
		config.Network = game.NetworkConfig{LatencyMS: delaysMS[i], Policy: game.FIFO}
		condition, err := newCondition(config)
		if err != nil {
			return results.LinearFit{}, err
		}
		alone.conditions = append(alone.conditions, condition)
	}
	totals, err := alone.play(ctx)
	if err != nil {
		return results.LinearFit{}, err
	}
	var points []results.Point
	for i, delayMS := range delaysMS {
		if counts := totals.conditions[i].weapons[0].total.counts(); counts.Shots > 0 {
			seconds := delayMS / float64(time.Second/time.Millisecond)
			points = append(points, results.Point{X: seconds, Y: float64(counts.Hits) / float64(counts.Shots)})
		}
	}
	c.fits[key] = results.FitLine(points)
	return c.fits[key], nil
}
