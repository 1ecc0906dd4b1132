package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"saucerhunt/internal/version"
	"saucerhunt/labs/sweeps"
)

func newMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join the shards of a sweep",
		Long: `Join the --out folders of a sweep's shards, in any order. The output is, byte for
byte, that of the sweep run in one piece.`,
		Example: `  saucerhunt sweep --games 100 --shard 1/2 --out runs/part-1
  saucerhunt sweep --games 100 --shard 2/2 --out runs/part-2
  saucerhunt merge runs/part-1 runs/part-2 --format csv > impact.csv`,
	}
	output := addOutputFlags(cmd, "the data, plots and a record")
	cmd.PreRunE = nil // a pattern would match the folder of --out, so that is made only once they are expanded
	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		if len(dirs) == 0 {
			return badInputf("name the shards' folders; usage: %s", cmd.UseLine())
		}
		dirs = expandPatterns(dirs)
		if err := output.out.lock(); err != nil {
			return err
		}
		job, err := sweeps.Merge(dirs, version.OfBuild(), parseStored)
		if err != nil {
			return badInput{err}
		}
		return finishSweep(cmd, job, output, 1)
	}
	return cmd
}

// expandPatterns expands glob patterns, which Windows shells do not.
func expandPatterns(args []string) []string {
	var paths []string
	for _, arg := range args {
		matches, _ := filepath.Glob(arg) // a bad pattern is taken as a name
		if matches == nil {
			matches = []string{arg}
		}
		paths = append(paths, matches...)
	}
	return paths
}
