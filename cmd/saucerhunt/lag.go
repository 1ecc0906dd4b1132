package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"saucerhunt/game/pipeline"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/table"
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
		grid, isHunt := asHunt(config)
		if !isHunt {
			return badInputf("%s: is %s, which has no [pipeline]; name a config of Saucer Hunt", source.source(args), config.info().name)
		}
		return lagOf(grid.Base.Pipeline).report().Write(cmd.OutOrStdout(), format.value)
	}
	return cmd
}

// A lag is the way of one press through the frame pipeline to the screen.
type lag struct {
	FormatVersion int            `json:"format_version"`
	FPS           float64        `json:"fps"`
	Frames        int            `json:"frames"`
	MS            results.Number `json:"ms"`
	// DelayMS is the part of it that delays a command.
	DelayMS results.Number `json:"delay_ms"`
	Path    []lagStep      `json:"path"`
}

// A lagStep is one stage acting on the press, in a frame that starts at StartMS.
type lagStep struct {
	Frame   int            `json:"frame"`
	StartMS results.Number `json:"start_ms"`
	Stage   pipeline.Stage `json:"stage"`
	Does    string         `json:"does"`
}

func lagOf(config pipeline.Config) lag {
	path := config.Follow()
	return lag{
		FormatVersion: present.FormatVersion, FPS: config.FPS, Frames: path.Frames,
		MS: results.Number(numeric.Millis(path.Lag)), DelayMS: results.Number(numeric.Millis(config.Delay())),
		Path: lists.Each(path.Steps, func(step pipeline.Step) lagStep {
			return lagStep{step.Frame, results.Number(math.Round(float64(step.Frame-1)*1e6/config.FPS) / 1000), step.Stage, step.Does}
		}),
	}
}

func (l lag) report() report.Report {
	cost := "That is no more than the best case at 60 fps, so the game adds nothing to a command's delay."
	if l.DelayMS > 0 {
		cost = fmt.Sprintf("Beyond the best case at 60 fps, that delays every command by %s ms before it reaches the queue.", present.Fixed(l.DelayMS, 1))
	}
	return report.Of(present.Parts{
		Page: present.Ready(table.Page{
			table.Paragraph(fmt.Sprintf("One press at %s frames a second:", present.Plain(l.FPS))),
			table.Table{
				present.ColumnOf("Frame", l.Path, func(s lagStep) string { return present.Count(s.Frame) }),
				present.ColumnOf("Starts at ms", l.Path, func(s lagStep) string { return present.Fixed(s.StartMS, 1) }),
				present.WordsOf("Stage", l.Path, func(s lagStep) string { return string(s.Stage) }),
				present.WordsOf("What it does", l.Path, func(s lagStep) string { return s.Does }),
			},
			table.Paragraph(fmt.Sprintf("Response lag: %s, %s ms.", present.Counted(l.Frames, "frame"), present.Fixed(l.MS, 1))),
			table.Paragraph(cost),
		}),
		Document: present.Ready[any](l),
		Records: present.Ready(lists.Each(l.Path, func(s lagStep) present.Record {
			return present.Record{
				present.CountCell("frame", s.Frame), present.NumberCell("start_ms", s.StartMS),
				present.TextCell("stage", string(s.Stage)), present.TextCell("does", s.Does),
				present.CountCell("frames", l.Frames), present.NumberCell("ms", l.MS), present.NumberCell("delay_ms", l.DelayMS),
			}
		})),
	})
}
