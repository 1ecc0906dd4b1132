package headless

import (
	"context"
	"fmt"
	"slices"

	"saucerhunt/game"
	"saucerhunt/results"
)

// maxRows is the most that a sweep's conditions times its weapons may come to.
const maxRows = 100_000

// A Sweep plays the same games under each condition of a grid, and sums them.
// The sums are exact, so games may be played in any parts, and on any machines.
// It is not safe for concurrent use.
type Sweep struct {
	axes    results.Axes
	configs []Config
	trial   trial
	totals  totals
}

// NewSweep checks a config for each condition of the axes, in their order, and
// returns a sweep of no games so far. Its error names the condition at fault.
func NewSweep(axes results.Axes, configs []Config) (*Sweep, error) {
	if len(configs) == 0 || len(configs) != axes.Size() {
		return nil, fmt.Errorf("%d configs for a grid of %d conditions", len(configs), axes.Size())
	}
	if weapons := len(configs[0].Weapons); len(configs)*weapons > maxRows {
		return nil, fmt.Errorf("%d conditions of %d weapons are more than the limit of %d rows; vary fewer values", len(configs), weapons, maxRows)
	}
	s := &Sweep{axes: axes, configs: configs, trial: trial{brief: true, conditions: make([]condition, len(configs))}}
	policyAxis := axes.OfPolicy()
	for i, config := range configs {
		var err error
		if s.trial.conditions[i], err = newCondition(config); err != nil {
			return nil, fmt.Errorf("at %s: %w", axes.Describe(i), err)
		}
		if policyAxis >= 0 {
			s.trial.pairs = append(s.trial.pairs, pair{baseline: axes.Baseline(i, policyAxis), rival: i})
		}
	}
	s.totals.reset(s.trial)
	return s, nil
}

// Games returns how many games the sweep holds.
func (s *Sweep) Games() int { return s.totals.games }

// Play adds the games from first to options.Games. Each time it has added some,
// it calls checkpoint, if that is set, which may read the sweep. After an error,
// the games added are still an unbroken run from first. It ignores options.EachRow.
func (s *Sweep) Play(ctx context.Context, first int, options Options, checkpoint func() error) error {
	if err := options.check(); err != nil || first > options.Games {
		return err
	}
	t := &s.trial
	t.skipped, t.games, t.seed, t.workers, t.afterBatch = first-1, options.Games-first+1, options.Seed, options.workers(), checkpoint
	configs := slices.Clone(s.configs)
	for i, config := range configs {
		// A lone weapon has nothing to be ranked against.
		if config.Network.Policy == game.Priority && len(config.Weapons)+len(config.Flows) == 1 {
			configs[i].Network.Policy = game.FIFO
		}
	}
	total := calibrationGames(configs) + int64(t.games)*int64(len(configs))
	t.meter = &meter{report: options.Progress, Progress: Progress{Total: total, Calibrating: true}}
	calibrator := newCalibrator(t.workers, t.meter)
	for i, config := range configs {
		if _, err := calibrator.prepare(ctx, config, &t.conditions[i]); err != nil {
			return err
		}
	}
	t.meter.Calibrating = false
	return t.playInto(ctx, &s.totals)
}

// Result returns the figures of the games so far, which had that seed. Each
// condition's are those that Run gives for its config and the same games.
func (s *Sweep) Result(seed uint64) results.Sweep {
	result := results.Sweep{Games: s.totals.games, Seed: seed, Axes: s.axes, Warnings: s.Warnings()}
	result.Conditions = make([]results.Condition, len(s.configs))
	for i, config := range s.configs {
		tally, condition := &s.totals.conditions[i], &result.Conditions[i]
		for w, weapon := range config.Weapons {
			condition.Weapons = append(condition.Weapons, tally.weapons[w].swept(weapon.Name, weapon.Damage))
		}
		if condition.Points = condition.Weapons[0].Points; len(config.Weapons) > 1 {
			condition.Points = tally.totalPoints()
		}
		condition.Flows = tally.flowResults(config.Flows)
		if s.trial.pairs != nil {
			condition.Gain = new(s.totals.gain(i, s.trial.pairs[i], config))
		}
	}
	return result
}

func (w *weaponTally) swept(name string, damage float64) results.SweptWeapon {
	result := w.result(name)
	swept := results.SweptWeapon{Name: name, Counts: result.Counts, Accuracy: result.Accuracy, Points: result.Points}
	swept.ExpectedImpact = results.Estimate{Mean: results.Number(damage) * result.Accuracy.Mean, CI95: results.Number(damage) * result.Accuracy.CI95}
	if w.meanWait != (results.Ratio{}) || result.Shots == 0 {
		swept.MeanWaitMS = w.meanWait.Estimate().Mean
	}
	return swept
}
