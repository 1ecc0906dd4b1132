package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/schema"
	"saucerhunt/internal/version"
	"saucerhunt/labs/sweeps"
)

func newSweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [CONFIG]",
		Short: "Play the same games under a grid of conditions",
		Long: `Play the same games under every combination of some config keys' values. They
come from the config's [sweep] table and from --vary; --set holds a key still.
With --out the work is saved as it goes, and the same command resumes it.

` + configHelp(impactPreset),
		Example: `  saucerhunt sweep paper --vary network.gap_ms=0:198:66 --vary network.policy=fifo,priority
  saucerhunt sweep --games 100 --format csv > impact.csv
  saucerhunt sweep salvo --vary network.latency_ms=0,66,165 --out runs/latency
  saucerhunt sweep range --games 20 --vary network.latency_ms=0:600:200 --vary netplay.compensation=none,timewarp`,
		Args: atMostArgs(1),
	}
	variations := cmd.Flags().StringArray("vary", nil, "vary a key, with `KEY=VALUES` as a,b,c or from:to:step; repeatable")
	flags := addExperimentFlags(cmd, impactPreset, "the data, plots and a record")
	shard := shardFlag{sweeps.Whole()}
	cmd.Flags().Var(&shard, "shard", "play only the I-th of N parts of the games, for 'saucerhunt merge'")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer flags.bots.close()
		experiment, err := loadExperiment(cmd, flags, args, *variations)
		if err != nil {
			return err
		}
		job, err := sweeps.New(experiment, shard.Shard, version.OfBuild(), parseStored)
		if err != nil {
			return badInputf("%s: %w", flags.source(args), err)
		}
		if shard.Shard != sweeps.Whole() && !flags.out.given() {
			job.Warnings = append(job.Warnings, "Without --out this shard cannot be merged.")
		}
		return finishSweep(cmd, job, flags.outputFlags, int(flags.workers.value))
	}
	return cmd
}

func loadExperiment(cmd *cobra.Command, flags *experimentFlags, args, variations []string) (sweeps.Experiment, error) {
	config, err := flags.loadToPlay(args, variations...)
	if err != nil {
		return sweeps.Experiment{}, err
	}
	for _, axis := range config.grid().Varied() {
		if schema.Sets(flags.overrides, axis.Key) {
			return sweeps.Experiment{}, badInputf("%s: is given to both --set and --vary; remove one", axis.Key)
		}
	}
	if err := config.checkAxes(); err != nil {
		return sweeps.Experiment{}, badInput{err}
	}
	if err := flags.bots.check(cmd, config); err != nil {
		return sweeps.Experiment{}, err
	}
	warnOf(cmd, config.idleKeys(game.Venue{})...)
	return sweeps.Experiment{Grid: config.grid(), Games: int(flags.games.value), Seed: flags.seed.value}, nil
}

// finishSweep plays whatever games the job lacks, saves and prints.
func finishSweep(cmd *cobra.Command, job *sweeps.Job, output outputFlags, workers int) error {
	fresh, all := job.Progress()
	if err := output.out.claim(job.KeepIn); err != nil {
		return err
	}
	warnOf(cmd, job.Warnings...)
	if done, _ := job.Progress(); done > fresh {
		cmd.PrintErrf("saucerhunt: resuming: %s holds %d of %d games\n", output.out, done, all)
	}

	progress := newProgress(cmd.ErrOrStderr())
	err := job.Play(cmd.Context(), workers, progress.show, output.out.warnOfFailure(cmd, progress))
	progress.clear()
	saveErr := job.SaveSums()
	done, _ := job.Progress()
	ctx := cmd.Context()
	interrupted := ctx.Err() != nil && (errors.Is(err, context.Cause(ctx)) || errors.Is(err, context.Canceled))
	switch {
	case errors.Is(err, runner.ErrOtherEntrant):
		return badInputf("--out %s: holds another experiment: %w; name another folder", output.out, err)
	case err != nil && !interrupted:
		return err
	case err != nil && output.out.given() && saveErr == nil:
		return interruption(fmt.Sprintf("%s holds %d of %d games; the same command resumes", output.out, done, all))
	case done == 0:
		return interruption("no game was finished")
	}
	result := job.Report()
	saved := false
	if saveErr == nil {
		saved, saveErr = job.SaveReport(result)
	}
	if err := output.finish(cmd, result, saved, saveErr); err != nil || done == all {
		return err
	}
	return partialResult(done, all)
}

type shardFlag struct{ sweeps.Shard }

func (*shardFlag) Type() string { return "I/N" }

func (f *shardFlag) Set(text string) (err error) {
	f.Shard, err = sweeps.ParseShard(text)
	return err
}
