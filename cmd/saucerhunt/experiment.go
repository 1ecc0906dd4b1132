package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/headless"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/version"
	"saucerhunt/internal/webpage"
	"saucerhunt/netplay"
	"saucerhunt/results/folder"
	"saucerhunt/results/report"
)

// gameFlags say which headless games to play, and on how many cores.
type gameFlags struct{ games, seed, workers wholeFlag }

func addGameFlags(cmd *cobra.Command) *gameFlags {
	f := &gameFlags{
		games:   wholeFlag{value: 1000, least: 1, most: headless.MaxGames},
		seed:    wholeFlag{value: 1, most: math.MaxUint64},
		workers: wholeFlag{least: 1, most: headless.MaxWorkers},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&f.games, "games", "games to play")
	flags.Var(&f.seed, "seed", "picks the saucers: the same seed gives the same games")
	flags.Var(&f.workers, "workers", "cores to use; results do not depend on it (default all)")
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
	play func(context.Context, headless.Options, *folder.Folder) (_ report.Report, games int, _ error)
	// plots says whether the report has any.
	plots bool
	// ownFlags are the command's further flags that decide the result, as a user would type them.
	ownFlags []string
}

// withRows returns the options with Saucer Hunt's games going to the folder, if there is one.
func withRows(options headless.Options, out *folder.Folder) headless.Options {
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
	var out *folder.Folder
	if err := f.out.claim(func(dir string) (err error) {
		out, err = openFolder(dir, config, comment, t.plots)
		return err
	}); err != nil {
		return err
	}
	if out != nil {
		defer out.Discard()
	}

	warnOf(cmd, append(f.warnings(config), serverless(config)...))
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

	// Saving comes first, so that a closed pipe cannot lose the work.
	partial := games < options.Games
	var saveErr error
	switch {
	case out == nil:
	case partial && out.HasResult():
		cmd.PrintErrln("saucerhunt: warning: --out keeps its earlier result, and this partial one is not saved")
	default:
		saveErr = f.commit(out, result, record)
	}
	if err := errors.Join(saveErr, f.print(cmd, result)); err != nil || !partial {
		return err
	}
	return partialResult(games, options.Games)
}

func partialResult(done, all int) error {
	return interruption(fmt.Sprintf("the result is partial, from %d of %d games", done, all))
}

// configText returns the text that identifies an experiment's folder. If the
// folder has the same experiment as a version with fewer keys wrote it, it returns that.
func configText[C configs.Config](dir string, defaults, config C, comment string) []byte {
	text := configs.Grid[C]{Base: config}.Encode(comment)
	opening, _, _ := strings.Cut(string(text), "format_version")
	if earlier, err := os.ReadFile(filepath.Join(dir, "config.toml")); err == nil && strings.HasPrefix(string(earlier), opening+"format_version") {
		if saved, err := configs.Parse(defaults, "", string(earlier)); err == nil && slices.Equal(configs.Changes(defaults, saved), configs.Changes(defaults, config)) {
			return earlier
		}
	}
	return text
}

func openFolder(dir string, config loaded, comment string, plots bool) (out *folder.Folder, err error) {
	if config.targets != nil {
		out, err = folder.OpenWith(dir, configText(dir, netplay.DefaultRangeConfig(), config.targets.Base, comment), rangeColumns())
	} else {
		out, err = folder.Open(dir, configText(dir, headless.DefaultConfig(), config.hunt.Base, comment))
	}
	// A result saved without plots may have had a page put beside it since.
	if err != nil || !plots || out.HasResult() && outdir.Vacant(dir, webpage.FiguresDir) != nil {
		return out, err
	}
	if err := outdir.Vacant(dir, webpage.ReportName, webpage.FiguresDir); err != nil {
		out.Discard()
		return nil, err
	}
	return out, nil
}

func (f *experimentFlags) commit(out *folder.Folder, result report.Report, record string) error {
	var document bytes.Buffer
	if err := result.Write(&document, report.JSON); err != nil {
		return err
	}
	if err := out.Commit(document.Bytes()); err != nil {
		return err
	}
	return result.SavePlots(f.out.String(), record+". "+writtenBy())
}

func writtenBy() string { return "Written by saucerhunt " + version.OfBuild() + "." }
