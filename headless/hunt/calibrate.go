package hunt

import (
	"context"
	"errors"
	"math"

	"saucerhunt/game"
	"saucerhunt/headless/runner"
	"saucerhunt/results/exact"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

const accuracyUnits = float64(link.ImpactsPerPoint / uplink.Impact(weapons.Point))

// ErrBotsPlayHeadless is the error of a config with a bot, in a game that runs by a clock.
var ErrBotsPlayHeadless = errors.New("the config's player or policy is an outside program, which plays only in run, compare, sweep, record and play --watch")

// Learn returns all that any policy needs to play the config, but the LinkKnowledge of the config's own
// policy alone. With 0 workers it uses every core. progress may be nil.
func Learn(ctx context.Context, config Config, workers int, progress func(runner.Progress)) (Knowledge, error) {
	if err := config.Check(); err != nil {
		return Knowledge{}, err
	}
	if config.PlayerIsBot() || config.PolicyIsBot() {
		return Knowledge{}, ErrBotsPlayHeadless
	}
	underCurve := config
	underCurve.Network.Policy = game.Curve
	meter := &runner.Meter{Report: progress, Progress: runner.Progress{Total: calibrationGames([]Config{config, underCurve}), Calibrating: true}}
	c := newCalibrator(workers, meter)
	k, err := c.learnWeapons(ctx, underCurve)
	if err == nil {
		k.LinkKnowledge, err = c.learnLink(ctx, config, k)
	}
	return k, err
}

// LearnForBot returns the policy that a config whose player is a bot plays under, and what that has learned.
func LearnForBot(ctx context.Context, config Config) (uplink.Policy, Knowledge, error) {
	c, err := newCondition(Condition{Config: config})
	if err == nil {
		err = newCalibrator(0, new(runner.Meter)).prepare(ctx, &c, false)
	}
	return c.policy, c.knowledge, err
}

// LearnLink returns what the config's policy learns of its network, given what Learn returned for any network. It uses every core.
func LearnLink(ctx context.Context, config Config, k Knowledge, progress func(runner.Progress)) (LinkKnowledge, error) {
	return newCalibrator(0, &runner.Meter{Report: progress}).learnLink(ctx, config, k)
}

// A calibrator learns for the configs of one experiment. It takes each measurement once.
type calibrator struct {
	workers      int
	meter        *runner.Meter
	measurements map[measurement]*accuracies
	fits         map[fitKey]*fit
	futures      map[game.SaucerConfig]*futures
	curves       map[measurement][]exact.Point
}

type fitKey struct {
	measurement measurement
	method      CalibrationConfig
}

func newCalibrator(workers int, meter *runner.Meter) *calibrator {
	return &calibrator{
		workers: workers, meter: meter, futures: map[game.SaucerConfig]*futures{},
		measurements: map[measurement]*accuracies{}, fits: map[fitKey]*fit{}, curves: map[measurement][]exact.Point{},
	}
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
		learns := config.policy().learns
		for i := 0; learns >= learnsLines && i < len(config.Weapons); i++ {
			m := measurementOf(config, config.Weapons[i])
			if count(m); learns >= learnsCurves {
				count(m.tail())
			}
		}
		if learns == learnsTuning {
			games += tuningGames
		}
	}
	return games
}

// prepare gives a condition its config's policy, and if asked the lines to show.
func (c *calibrator) prepare(ctx context.Context, condition *condition, show bool) (err error) {
	config := condition.Config
	if condition.knowledge, err = c.learnWeapons(ctx, config); err != nil {
		return err
	}
	condition.knowledge.otherPlayer = condition.otherPlayer
	if condition.knowledge.LinkKnowledge, err = c.learnLink(ctx, config, condition.knowledge); err != nil {
		return err
	}
	if show && config.policy().learns == learnsLines {
		fits, err := c.fitAll(ctx, config)
		if err != nil {
			return err
		}
		condition.lines = shownLines(config, condition.knowledge, fits)
	}
	condition.policy, err = condition.knowledge.Policy(config)
	return err
}

func (c *calibrator) learnLink(ctx context.Context, config Config, k Knowledge) (learned LinkKnowledge, err error) {
	switch policy := config.policy(); {
	case policy.learns == learnsTuning:
		learned.Tuning, err = c.tune(ctx, config, k)
	case policy.learnsPrices:
		learned.Prices, err = c.price(ctx, config, k)
	}
	return learned, err
}

// learnWeapons returns all that the config's policy needs but the LinkKnowledge.
func (c *calibrator) learnWeapons(ctx context.Context, config Config) (Knowledge, error) {
	if c.futures[config.Saucer] == nil {
		c.futures[config.Saucer] = newFutures(config.Saucer)
	}
	k, learns := Knowledge{futures: c.futures[config.Saucer]}, config.policy().learns
	if learns == learnsNothing {
		return k, nil
	}
	fits, err := c.fitAll(ctx, config)
	if err != nil {
		return Knowledge{}, err
	}
	k.Lines, k.HeavierFirst = linesOf(config, fits), config.Saucer.DiesOnHit
	for i, weapon := range config.Weapons {
		if config.Calibration.Model == Exponential {
			exponential := k.Lines[i].Curve()
			if fits[i].exponential != nil {
				exponential = curveOf(fits[i].exponential, damageOf(weapon))
			}
			k.Exponentials = append(k.Exponentials, exponential)
		}
		if learns >= learnsCurves {
			curve, err := c.curve(ctx, measurementOf(config, weapon))
			if err != nil {
				return Knowledge{}, err
			}
			k.Curves = append(k.Curves, curveOf(curve, damageOf(weapon)))
		}
	}
	return k, nil
}

// fitAll returns each weapon's fit.
func (c *calibrator) fitAll(ctx context.Context, config Config) ([]*fit, error) {
	var fits []*fit
	for _, weapon := range config.Weapons {
		key := fitKey{measurementOf(config, weapon), config.Calibration}
		if c.fits[key] == nil {
			measured, err := c.measure(ctx, key.measurement)
			if err != nil {
				return nil, err
			}
			c.fits[key] = newFit(config, key.measurement, measured)
		}
		fits = append(fits, c.fits[key])
	}
	return fits, nil
}

// curve returns the accuracy at every delay, as far as it can be trusted.
func (c *calibrator) curve(ctx context.Context, m measurement) ([]exact.Point, error) {
	if curve, known := c.curves[m]; known {
		return curve, nil
	}
	var whole accuracies
	for _, part := range []measurement{m, m.tail()} {
		measured, err := c.measure(ctx, part)
		if err != nil {
			return nil, err
		}
		whole.points = append(whole.points, measured.points...)
		for b := range whole.without {
			whole.without[b] = append(whole.without[b], measured.without[b]...)
		}
	}
	c.curves[m] = trustedCurve(&whole, m.saucer.DiesOnHit)
	return c.curves[m], nil
}

func damageOf(weapon weapons.Config) uplink.Impact { return uplink.Impact(weapon.Weapon().Damage) }

func impactOf(accuracy float64, damage uplink.Impact) uplink.Impact {
	return damage * uplink.Impact(math.Round(accuracy*accuracyUnits))
}
