package main

import (
	"context"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/headless"
	"saucerhunt/internal/rundir"
	"saucerhunt/results/report"
)

// gameFlags say which headless games to play, and on how many cores.
type gameFlags struct {
	games, seed wholeFlag
	workers     *wholeFlag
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
	return headless.Options{Games: int(f.games.value), Seed: f.seed.value, Workers: int(f.workers.value)}
}

// experimentFlags are the flags of the commands that play a config headless.
type experimentFlags struct {
	*gameFlags
	*configFlags
	outputFlags
}

func addExperimentFlags(cmd *cobra.Command, preset, saved string) *experimentFlags {
	return &experimentFlags{addGameFlags(cmd), addConfigFlags(cmd, preset), addOutputFlags(cmd, saved)}
}

// A trial is what run or compare is to play.
type trial struct {
	// play reports the first so many games that it finished. It writes each game to the folder, if there is one.
	play func(context.Context, headless.Options, *rundir.Folder) (_ report.Report, games int, _ error)
	// plots says whether the report has any.
	plots bool
	// ownFlags are the command's further flags that decide the result, as a user would type them.
	ownFlags []string
}

// withRows returns the options with Saucer Hunt's games going to the folder, if there is one.
func withRows(options headless.Options, out *rundir.Folder) headless.Options {
	if out != nil {
		options.EachRow = out.Add
	}
	return options
}

// conduct plays, prints and saves.
func (f *experimentFlags) conduct(cmd *cobra.Command, config loaded, t trial) error {
	options := f.options()
	again := append([]string{cmd.CommandPath(), "config.toml", "--games", f.games.String(), "--seed", f.seed.String()}, t.ownFlags...)
	record := "The experiment: " + strings.Join(again, " ")
	comment := record
	if digest := config.network().Recording.Digest(); digest != "" {
		comment += "\nIts trace has the digest " + digest + "."
	}
	var out *rundir.Folder
	if err := f.out.claim(func(dir string) (err error) {
		out, err = openFolder(dir, config, comment, t.plots)
		return err
	}); err != nil {
		return err
	}
	if out != nil {
		defer out.Discard()
	}

	warnOf(cmd, append(f.warnings(config), serverless(config)...)...)
	progress := newProgress(cmd.ErrOrStderr())
	options.Progress = progress.show
	result, games, err := t.play(cmd.Context(), options, out)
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
	switch {
	case out == nil:
	case partial && out.HasResult():
		warnOf(cmd, "--out keeps its earlier result, and this partial one is not saved")
	default:
		wrotePage, saveErr = t.plots, f.commit(out, result, record)
	}
	if err := f.finish(cmd, result, wrotePage, saveErr); err != nil || !partial {
		return err
	}
	return partialResult(games, options.Games)
}
