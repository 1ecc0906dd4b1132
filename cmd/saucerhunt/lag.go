package main

import (
	"math"
	"time"

	"github.com/spf13/cobra"

	"saucerhunt/game/pipeline"
	"saucerhunt/results"
	"saucerhunt/results/report"
)

func newLagCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lag [CONFIG]",
		Short: "Follow a key press through the frame pipeline to the screen",
		Long: `Follow one key press through the main loop that the config's [pipeline] table
describes, and print its path frame by frame.

` + configHelp(arcadePreset),
		Example: `  saucerhunt lag
  saucerhunt lag --set pipeline.fps=30 --set pipeline.render_before_logic=true`,
		Args: atMostArgs(1),
	}
	source, format := addConfigFlags(cmd, arcadePreset), addFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := source.load(args)
		if err != nil {
			return err
		}
		return report.OfLag(lagOf(config.Pipeline)).Write(cmd.OutOrStdout(), format.value)
	}
	return cmd
}

func lagOf(config pipeline.Config) results.Lag {
	millis := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	path := config.Follow()
	lag := results.Lag{FPS: config.FPS, Frames: path.Frames, MS: millis(path.Lag), DelayMS: millis(config.Delay())}
	for _, step := range path.Steps {
		start := math.Round(float64(step.Frame-1)*1e6/config.FPS) / 1000
		lag.Path = append(lag.Path, results.LagStep{Frame: step.Frame, StartMS: start, Stage: string(step.Stage), Does: step.Does})
	}
	return lag
}
