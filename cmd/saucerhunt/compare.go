package main

import (
	"context"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/results"
	"saucerhunt/results/report"
	"saucerhunt/results/rundir"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [CONFIG]",
		Short: "Play the same games under several queue policies and say which is better",
		Long: `Play the same saucers under each queue policy, and test the difference in points
game by game. The games are played again with no gap, and with saucers that
survive hits, to show whether a gain is delay saved or only a matter of which
bullet takes the kill. Three or more policies are ranked, with corrected p-values.

The policies are ` + prose.List(game.FIFO.Choices(), "and") + `.
For the target range, it compares the ways to hide latency instead.

` + configHelp(paperPreset),
		Example: `  saucerhunt compare
  saucerhunt compare salvo --set saucer.dies_on_hit=false
  saucerhunt compare salvo --policies all --set network.link=cable --games 200
  saucerhunt compare --policies priority,fifo --games 10000 --format markdown
  saucerhunt compare range --set network.latency_ms=400 --games 100`,
		Args: atMostArgs(1),
	}
	policies := choicesFlag[game.PolicyName]{"policy", "policies", []game.PolicyName{game.FIFO, game.Priority}}
	compensations := choicesFlag[game.Compensation]{"compensation", "compensations", []game.Compensation{game.NoCompensation, game.Prediction, game.TimeWarp, game.Both}}
	cmd.Flags().Var(&policies, "policies", "policies, the baseline first; or all")
	cmd.Flags().Var(&compensations, "compensations", "the same for the target range")
	flags := addExperimentFlags(cmd, paperPreset, "each game, the result and plots")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.loadToPlay(args)
		switch {
		case err != nil:
			return err
		case config.targets != nil && cmd.Flags().Changed("policies"):
			return badInputf("--policies: the target range has nothing to order; use --compensations")
		case config.targets != nil && schema.Sets(flags.overrides, results.CompensationKey):
			return badInputf("--set %s: that is what is compared; list the compensations in --compensations", results.CompensationKey)
		case config.targets != nil:
			t := rangeTrial(*config.targets, compensations.values)
			t.plots, t.ownFlags = true, []string{"--compensations", compensations.String()}
			return flags.conduct(cmd, config, t)
		case cmd.Flags().Changed("compensations"):
			return badInputf("--compensations: headless Saucer Hunt has no server; use 'saucerhunt compare range'")
		case schema.Sets(flags.overrides, policyKey):
			return badInputf("--set network.policy: that is what is compared; list the policies in --policies")
		}
		play := func(ctx context.Context, options headless.Options, out *rundir.Folder) (report.Report, int, error) {
			comparison, err := headless.Compare(ctx, config.hunt.Base, policies.values, withRows(options, out))
			if len(comparison.Runs) == 0 {
				return report.Report{}, 0, err
			}
			return report.OfComparison(comparison), comparison.Runs[0].Games, err
		}
		return flags.conduct(cmd, config, trial{play, true, []string{"--policies", policies.String()}, axesOf(policyKey, policies.values)})
	}
	return cmd
}
