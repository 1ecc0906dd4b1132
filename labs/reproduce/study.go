// Package reproduce reruns the experiments of Claypool, Wang and Watts, "A
// Taxonomy for Player Actions with Latency in Network Games" (2014), and judges
// the paper's claims by the data. It also simulates McNeil and Beyler's study of the target range.
package reproduce

import (
	"context"
	"fmt"

	"saucerhunt/configs"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/results"
)

// A Study is the data of all the experiments.
type Study struct {
	games int
	seed  uint64
	// played counts the games of all conditions.
	played int64

	impact  impactGrid
	damages []curve // Figure 4's two weapons, and one with Figure 7's greatest damage
	queues  []queueVariant
	salvos  []policyPair
	// contended is the share of sends that had a choice, for each faster second weapon of Figure 7.
	contended  []results.Number
	weaponSets [][]weaponSet

	targets rangeStudy
}

// rangeWeight is about how many other games take as long as one of the range.
const rangeWeight = 1000

// A stage is a sweep, and what to keep of it.
type stage struct {
	preset           string
	settings, varied []string
	keep             func(results.Sweep, []hunt.Config)
}

// Run plays every experiment with so many games a condition. It ignores options.EachRow.
func Run(ctx context.Context, options headless.Options) (*Study, error) {
	sets, err := loadWeaponSets()
	if err != nil {
		return nil, err
	}
	s := &Study{games: options.Games, seed: options.Seed, weaponSets: sets}
	stages := append(s.impactStages(), s.queueStages()...)
	grids := make([]configs.Grid[hunt.Config], len(stages))
	for i, stage := range stages {
		if grids[i], err = configs.LoadGrid(hunt.DefaultConfig(), stage.preset, stage.settings, stage.varied); err != nil {
			return nil, err
		}
		s.played += int64(grids[i].Axes.Size()) * int64(s.games)
	}

	targets, err := newRangeStudy(s.games)
	if err != nil {
		return nil, err
	}
	var done int64
	total := s.played + rangeWeight*targets.played()
	within := func(share int64) headless.Options {
		part := options
		if options.Progress != nil {
			part.Progress = func(p runner.Progress) {
				options.Progress(runner.Progress{Done: done + int64(float64(share)*float64(p.Done)/float64(p.Total)), Total: total})
			}
		}
		return part
	}
	for i, stage := range stages {
		games := int64(grids[i].Axes.Size()) * int64(s.games)
		if err := stage.play(ctx, grids[i], within(games)); err != nil {
			return nil, err
		}
		done += games
	}
	for i := range targets.grids {
		share := rangeWeight * int64(targets.grids[i].axes.Size()*targets.games)
		if err := targets.play(ctx, i, within(share)); err != nil {
			return nil, err
		}
		done += share
	}
	s.targets = targets
	return s, s.playDetailedRuns(ctx, headless.Options{Games: s.games, Seed: s.seed, Workers: options.Workers})
}

func (st stage) play(ctx context.Context, grid configs.Grid[hunt.Config], options headless.Options) error {
	conditions, err := grid.Configs()
	if err != nil {
		return err
	}
	sweep, err := headless.NewSweep(grid.Axes, conditions)
	if err != nil {
		return fmt.Errorf("%s: %w", st.preset, err)
	}
	if err := sweep.Play(ctx, 1, options, nil); err != nil {
		return err
	}
	st.keep(sweep.Result(options.Seed), conditions)
	return nil
}
