package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/internal/outdir"
	"saucerhunt/labs/reproduce"
	"saucerhunt/results/report"
)

func newReproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reproduce",
		Short: "Rerun all the paper's experiments, and judge its claims",
		Long: `Rerun every experiment of Claypool, Wang and Watts, "A Taxonomy for Player Actions
with Latency in Network Games" (2014), and judge each of its claims by the data.
Then simulate McNeil and Beyler's study of prediction and time warp, with a model
player and a tenth of the games.
It prints a summary, and saves report.html, the figures and the data in a folder:
runs/reproduce, with other --games or --seed added to that name.`,
		Example: `  saucerhunt reproduce --games 100
  saucerhunt reproduce --games 100 --seed 2 --out runs/second --format json`,
		Args: atMostArgs(0),
	}
	games, output := addGameFlags(cmd), addOutputFlags(cmd, "the report, figures and data")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		experiment := fmt.Sprintf("The experiment: %s --games %s --seed %s.", cmd.CommandPath(), &games.games, &games.seed)
		if !output.out.given() {
			output.out.folderFlag = defaultReproduceFolder(cmd)
		}
		names := append(report.SavedNames(), reproduce.DataNames()...)
		if err := output.out.claim(func(folder *outdir.Folder) error {
			return folder.Claim(outdir.Experiment{Facts: []string{experiment}, Revision: int(game.LatestRevision())}, names...)
		}); err != nil {
			return err
		}

		options, progress := games.options(), newProgress(cmd.ErrOrStderr())
		options.Progress = progress.show
		study, err := reproduce.Run(cmd.Context(), options)
		progress.clear()
		switch {
		case err != nil && cmd.Context().Err() != nil:
			return interruption("nothing was saved")
		case err != nil:
			return err
		}
		result := study.Report()
		return output.finish(cmd, result, true, output.out.folder.Save(func(dir string) error {
			return result.Save(dir, experiment+" "+writtenUnder(game.LatestRevision()), study.DataFiles()...)
		}))
	}
	return cmd
}

// defaultReproduceFolder names a folder by --games and --seed, so that each experiment has its own and none is refused.
func defaultReproduceFolder(cmd *cobra.Command) folderFlag {
	parts := []string{"reproduce"}
	for _, flagName := range []string{"games", "seed"} {
		if flag := cmd.Flag(flagName); flag.Value.String() != flag.DefValue {
			parts = append(parts, flagName, flag.Value.String())
		}
	}
	return folderFlag(filepath.Join("runs", strings.Join(parts, "-")))
}
