package main

import (
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"saucerhunt/labs/study"
)

func newStudyDryRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dry-run [DESIGN]",
		Short: "Try a design on model players, and analyse their data",
		Long: `Have model players take the study, in seconds, and print its analysis. Their data
is marked as simulated everywhere, and replaces an earlier dry run's. The models
differ in skill and answer at random: they test the design, and predict nothing.

` + designOrDefaultHelp(),
		Example: `  saucerhunt study dry-run
  saucerhunt study dry-run queue-study --participants 12 --db runs/queue-trial.db`,
		Args: atMostArgs(1),
	}
	participants := wholeFlag{value: 36, least: 1, most: 1000}
	seed := wholeFlag{value: 1, most: math.MaxUint64}
	cmd.Flags().Var(&participants, "participants", "how many models take part")
	cmd.Flags().Var(&seed, "seed", "picks the models and their targets: the same seed gives the same data")
	workers := addWorkersFlag(cmd)
	db := addDBFlag(cmd, filepath.Join("runs", "dry-run.db"))
	source := addDesignFlags(cmd)
	output := addAnalysisFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		design, err := source.loadDesign(cmd, args)
		if err != nil {
			return err
		}
		db.defaultOut(output.out, analysisSuffix)
		if err := output.out.claim(study.ClaimForDryRun); err != nil {
			return err
		}
		err = study.DryRun(cmd.Context(), design, db.String(), study.DryRunOptions{
			Participants: int(participants.value), Seed: seed.value, Workers: int(workers.value),
		})
		if cmd.Context().Err() != nil {
			return interruption(db.String() + " holds only a part of the dry run")
		} else if err != nil {
			return dbError(err)
		}
		cmd.PrintErrf("Tried %s. The simulated data is in %s.\n", design, db)
		data, err := db.read(output.out, analysisSuffix, func(study.Data) error { return nil })
		if err != nil {
			return err
		}
		return output.analyse(cmd, data.Analyze(false))
	}
	return cmd
}
