package main

import (
	"context"

	"github.com/spf13/cobra"

	"saucerhunt/headless"
	"saucerhunt/results/report"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [CONFIG]",
		Short: "Play headless games and report accuracy and points per weapon",
		Long: `Play headless games and report, for each weapon, its shots, accuracy, points
and wait in the queue, with 95% intervals.

` + configHelp(paperPreset),
		Example: `  saucerhunt run
  saucerhunt run salvo --set network.policy=priority --games 100000
  saucerhunt run --set network.latency_ms=165 --format json
  saucerhunt run salvo --out runs/salvo`,
		Args: atMostArgs(1),
	}
	flags := addExperimentFlags(cmd, paperPreset, "the config, each game and the result")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return flags.conduct(cmd, args, func(ctx context.Context, config headless.Config, options headless.Options) (report.Report, int, error) {
			run, err := headless.Run(ctx, config, options)
			if run.Games == 0 {
				return report.Report{}, 0, err
			}
			return report.OfRun(run), run.Games, err
		}, false)
	}
	return cmd
}
