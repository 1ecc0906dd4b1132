package main

import (
	"math"

	"github.com/spf13/cobra"

	"saucerhunt/game/pipeline"
	"saucerhunt/internal/millis"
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
		if config.hunt == nil {
			return badInputf("%s: is the target range, which has no [pipeline]; name a config of Saucer Hunt", source.source(args))
		}
		return report.OfLag(lagOf(config.hunt.Base.Pipeline)).Write(cmd.OutOrStdout(), format.value)
	}
	return cmd
}

func lagOf(config pipeline.Config) results.Lag {
	path := config.Follow()
	lag := results.Lag{FPS: config.FPS, Frames: path.Frames, MS: millis.Of(path.Lag), DelayMS: millis.Of(config.Delay())}
	for _, step := range path.Steps {
		start := math.Round(float64(step.Frame-1)*1e6/config.FPS) / 1000
		lag.Path = append(lag.Path, results.LagStep{Frame: step.Frame, StartMS: start, Stage: string(step.Stage), Does: step.Does})
	}
	return lag
}
