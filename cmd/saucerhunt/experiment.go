package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/headless"
	"saucerhunt/results/folder"
	"saucerhunt/results/report"
)

// experimentFlags are the flags of the commands that play headless games.
type experimentFlags struct {
	*configFlags
	games, seed, workers wholeFlag
	format               *choiceFlag[report.Format]
	out                  string
}

func addExperimentFlags(cmd *cobra.Command) *experimentFlags {
	f := &experimentFlags{
		games:   wholeFlag{value: 1000, least: 1, most: headless.MaxGames},
		seed:    wholeFlag{value: 1, most: math.MaxUint64},
		workers: wholeFlag{least: 1, most: headless.MaxWorkers},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&f.games, "games", "games to play")
	flags.Var(&f.seed, "seed", "picks the saucers: the same seed gives the same games")
	f.configFlags, f.format = addConfigFlags(cmd, paperPreset), addFormatFlag(cmd)
	flags.StringVar(&f.out, "out", "", "also save config.toml, games.csv and result.json in `DIR`")
	flags.Var(&f.workers, "workers", "cores to use; results do not depend on it (default all)")
	return f
}

// A playFunc plays an experiment's games, and reports the first so many that it finished.
type playFunc func(context.Context, headless.Config, headless.Options) (_ report.Report, games int, _ error)

// conduct loads the config, plays, prints and saves. ownFlags are the command's
// further flags that decide the result, as a user would type them.
func (f *experimentFlags) conduct(cmd *cobra.Command, args []string, play playFunc, ownFlags ...string) error {
	config, err := f.load(args)
	if err != nil {
		return err
	}
	options := headless.Options{Games: int(f.games.value), Seed: f.seed.value, Workers: int(f.workers.value)}
	var out *folder.Folder
	if cmd.Flags().Changed("out") {
		again := append([]string{cmd.CommandPath(), "config.toml", "--games", f.games.String(), "--seed", f.seed.String()}, ownFlags...)
		if out, err = f.openFolder(configs.Encode(config, "The experiment: "+strings.Join(again, " "))); err != nil {
			return err
		}
		defer out.Discard()
		options.EachRow = out.Add
	}

	progress := newProgress(cmd.ErrOrStderr())
	options.Progress = progress.show
	result, games, err := play(cmd.Context(), config, options)
	progress.clear()
	switch {
	case games == 0 && cmd.Context().Err() != nil:
		return interruption("no game was finished")
	case games == 0:
		return err
	}

	// Saving comes first, so that a closed pipe cannot lose the work.
	partial := games < options.Games
	saveErr := save(cmd, out, result, partial)
	if err := errors.Join(saveErr, f.print(cmd, result)); err != nil || !partial {
		return err
	}
	return interruption(fmt.Sprintf("the result is partial, from %d of %d games", games, options.Games))
}

func (f *experimentFlags) openFolder(config []byte) (*folder.Folder, error) {
	if f.out == "" {
		return nil, badInputf("--out: is empty; name a folder, such as runs/first")
	}
	out, err := folder.Open(f.out, config)
	if err != nil {
		return nil, badInputf("--out %s: %w; name another folder", f.out, err)
	}
	return out, nil
}

func save(cmd *cobra.Command, out *folder.Folder, result report.Report, partial bool) error {
	if out == nil {
		return nil
	}
	if partial && out.HasResult() {
		cmd.PrintErrln("saucerhunt: warning: --out keeps its earlier result, and this partial one is not saved")
		return nil
	}
	var document bytes.Buffer
	if err := result.Write(&document, report.JSON); err != nil {
		return err
	}
	return out.Commit(document.Bytes())
}

func (f *experimentFlags) print(cmd *cobra.Command, result report.Report) error {
	if f.format.value == report.CSV {
		for _, note := range result.Notes() {
			cmd.PrintErrln("Note:", note)
		}
	}
	return result.Write(cmd.OutOrStdout(), f.format.value)
}
