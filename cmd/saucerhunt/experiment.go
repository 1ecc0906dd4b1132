package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/schema"
	"saucerhunt/results/present"
	"saucerhunt/results/rundir"
)

// gameFlags say which headless games to play, and on how many cores.
type gameFlags struct {
	games, seed wholeFlag
	workers     *wholeFlag
	// bound is that of compare.
	bound bool
}

func addGameFlags(cmd *cobra.Command) *gameFlags {
	f := &gameFlags{
		games: wholeFlag{value: 1000, least: 1, most: headless.MaxGames},
		seed:  wholeFlag{value: 1, most: math.MaxUint64},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&f.games, "games", "games to play")
	flags.Var(&f.seed, "seed", "picks the saucers: the same seed gives the same games")
	f.workers = addWorkersFlag(cmd)
	return f
}

func addWorkersFlag(cmd *cobra.Command) *wholeFlag {
	f := &wholeFlag{least: 1, most: headless.MaxWorkers}
	cmd.Flags().Var(f, "workers", "cores to use; results do not depend on it (default all)")
	return f
}

func (f *gameFlags) options() headless.Options {
	return headless.Options{Games: int(f.games.value), Seed: f.seed.value, Workers: int(f.workers.value), Bound: f.bound}
}

// experimentFlags are the flags of the commands that play a config headless.
type experimentFlags struct {
	*gameFlags
	*configFlags
	outputFlags
}

func addExperimentFlags(cmd *cobra.Command, preset, saved string) *experimentFlags {
	f := &experimentFlags{addGameFlags(cmd), addConfigFlags(cmd, preset), addOutputFlags(cmd, saved)}
	f.bots = addBotFlags(cmd)
	return f
}

// loadToPlay loads a config, but refuses a folder's own if its traces have changed since the folder's games were played.
func (f *experimentFlags) loadToPlay(args []string, variations ...string) (loaded, error) {
	config, err := f.load(args, variations...)
	if err != nil || schema.Sets(f.overrides, traceKey) || schema.Sets(variations, traceKey) {
		return config, err
	}
	return config, checkOriginalTraces(f.source(args), config.grid().Traces())
}

// runExperiment plays a config whose only axis, if it has one, is the compared key. Then it saves and prints the result.
func (f *experimentFlags) runExperiment(cmd *cobra.Command, config loaded) error {
	defer f.bots.close()
	if err := f.bots.check(cmd, config); err != nil {
		return err
	}
	options, progress := f.options(), newProgress(cmd.ErrOrStderr())
	options.Progress = progress.show
	record, err := newRunRecord(cmd, f, config)
	if err != nil {
		return badInput{err}
	}
	if err := f.out.claim(record.claim); err != nil {
		return err
	}
	warnOf(cmd, warningsOf(config, game.Venue{})...)
	var out *rundir.Folder
	if f.out.given() {
		out = rundir.Open(f.out.folder, config.info().columns(config.info().comparing(config.grid().Varied()).one), f.out.warnOfFailure(cmd, progress))
		defer out.Discard()
	}

	played, err := config.play(cmd.Context(), options, out)
	result, games := played.report, played.games
	progress.clear()
	switch {
	case games == 0 && cmd.Context().Err() != nil:
		return interruption("no game was finished")
	case games == 0:
		return err
	}

	partial := games < options.Games
	var wrotePage bool
	var saveErr error
	if out != nil {
		switch earlier, known := out.EarlierGames(); {
		case partial && !known:
			warnOf(cmd, "--out keeps its earlier games, since its result.json does not say how many they are, and this partial result is not saved")
		case partial && earlier >= games:
			warnOf(cmd, fmt.Sprintf("--out keeps its earlier result, of %s, and this partial one is not saved", present.Counted(earlier, "game")))
		default:
			wrotePage, saveErr = record.plots, out.Commit(record.files(f.out.String()), result, record.footer())
		}
	}
	if err := f.finish(cmd, result, wrotePage, saveErr); err != nil || !partial {
		return err
	}
	return partialResult(games, options.Games)
}
