package headless

import (
	"cmp"
	"context"
	"fmt"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/results"
)

// Run plays games under the config's policy.
//
// If the context ends after some games are done, Run returns those, marked as
// partial, along with the context's error. They are the first games, so a run
// of that many gives the same figures.
func Run(ctx context.Context, config Config, options Options) (results.Run, error) {
	outcome, err := job{configs: []Config{config}, entrants: []Entrant{{Name: string(config.Network.Policy)}}, reported: 1}.do(ctx, options)
	if outcome.games == 0 {
		return results.Run{}, err
	}
	return outcome.runs[0], err
}

// A job is some configs to play on the same games.
type job struct {
	configs  []Config
	entrants []Entrant // one for each
	// The first so many configs get a results.Run and rows.
	reported int
	pairs    []pair
}

type jobOutcome struct {
	totals
	runs []results.Run
}

// do returns no games, or some games with nil or the context's error.
func (j job) do(ctx context.Context, options Options) (jobOutcome, error) {
	if err := cmp.Or(options.check(), checkNames(j.entrants[:j.reported])); err != nil {
		return jobOutcome{}, err
	}
	t := trial{
		pairs: j.pairs, games: options.Games, seed: options.Seed, workers: options.workers(),
		meter:     &meter{report: options.Progress},
		eachScore: j.rowsTo(options.EachRow), scoredConditions: j.reported,
	}
	for i, config := range j.configs {
		condition, err := newCondition(config)
		if err != nil {
			return jobOutcome{}, j.blame(i, err)
		}
		condition.entrant = j.entrants[i].Name
		if condition.newPolicy = j.entrants[i].NewPolicy; j.entrants[i].NewPlayer != nil {
			condition.newPlayer = func() ai.Player { return j.entrants[i].NewPlayer(condition.rules) }
		}
		t.conditions = append(t.conditions, condition)
	}
	t.meter.Progress = Progress{Total: calibrationGames(j.configs) + int64(options.Games)*int64(len(j.configs)), Calibrating: true}
	calibrator := newCalibrator(t.workers, t.meter)
	lines, tunings := make([][]results.Line, len(j.configs)), make([]*results.Tuning, len(j.configs))
	for i, config := range j.configs {
		knowledge, err := calibrator.prepare(ctx, config, &t.conditions[i])
		if err == nil {
			lines[i], err = calibrator.shownLines(ctx, config, knowledge)
		}
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("entrant %q: %w", j.entrants[i].Name, err)
		}
		if err != nil {
			return jobOutcome{}, err
		}
		tunings[i] = knowledge.Tuning.shown(config)
	}

	t.meter.Calibrating = false
	totals, err := t.play(ctx)
	if err != nil && ctx.Err() == nil {
		return jobOutcome{}, err
	}
	outcome := jobOutcome{totals: totals}
	for i, config := range j.configs[:j.reported] {
		run := runOf(config, &totals.conditions[i])
		run.Games, run.Partial, run.Seed = totals.games, totals.games < options.Games, options.Seed
		run.Policy, run.Lines, run.Tuning = j.entrants[i].Name, lines[i], tunings[i]
		outcome.runs = append(outcome.runs, run)
	}
	return outcome, err
}

// blame names the entrant in the error of its config, if its policy is what is wrong with that.
func (j job) blame(i int, err error) error {
	config := j.configs[i]
	config.Network.Policy = game.FIFO
	if config.Check() != nil {
		return err
	}
	return fmt.Errorf("entrant %q: %w", j.entrants[i].Name, err)
}

func (j job) rowsTo(eachRow func(results.GameRow) error) func(weaponScore) error {
	if eachRow == nil {
		return nil
	}
	return func(score weaponScore) error {
		config := &j.configs[score.condition]
		return eachRow(results.GameRow{
			Policy: j.entrants[score.condition].Name,
			Game:   score.game,
			Weapon: config.Weapons[score.weapon].Name,
			Counts: score.counts,
			Points: score.points.Float(),
		})
	}
}

func runOf(config Config, tally *tally) results.Run {
	run := results.Run{
		Setting:  settingOf(config),
		Warnings: config.Network.Warnings(),
		Flows:    tally.flowResults(config.Flows),
		Points:   tally.totalPoints(),
		Uplink:   tally.uplink(),
	}
	for i, weapon := range config.Weapons {
		run.Weapons = append(run.Weapons, tally.weapons[i].result(weapon.Name))
	}
	return run
}
