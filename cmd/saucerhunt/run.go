package main

import (
	"github.com/spf13/cobra"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [CONFIG]",
		Short: "Play headless games and report accuracy and points per weapon",
		Long: `Play headless games and report, for each weapon, its shots, accuracy, points
and wait in the queue, with 95% intervals. For Invasion, report each kind of
action. For the target range, report a model player's
score, targets, accuracy and score per target.

` + configHelp(paperPreset),
		Example: `  saucerhunt run
  saucerhunt run salvo --set network.policy=priority --games 100000
  saucerhunt run --set network.latency_ms=165 --format json
  saucerhunt run salvo --out runs/salvo
  saucerhunt run invasion --set invasion.stage=7
  saucerhunt run range --set netplay.compensation=timewarp --games 100`,
		Args: atMostArgs(1),
	}
	flags := addExperimentFlags(cmd, paperPreset, "the config, each game and the result")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.loadToPlay(args)
		if err != nil {
			return err
		}
		return flags.runExperiment(cmd, config.varying(nil))
	}
	return cmd
}
