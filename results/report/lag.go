package report

import (
	"fmt"

	"saucerhunt/internal/present"
	"saucerhunt/internal/table"
	"saucerhunt/results"
)

// OfLag reports the way of a press through the frame pipeline.
func OfLag(lag results.Lag) Report {
	stages := present.ColumnOf("Stage", lag.Path, func(s results.LagStep) string { return s.Stage })
	does := present.ColumnOf("What it does", lag.Path, func(s results.LagStep) string { return s.Does })
	stages.Words, does.Words = true, true
	cost := "That is no more than the best case at 60 fps, so the game adds nothing to a command's delay."
	if lag.DelayMS > 0 {
		cost = fmt.Sprintf("Beyond the best case at 60 fps, that delays every command by %s ms before it reaches the queue.", present.Fixed(results.Number(lag.DelayMS), 1))
	}
	return Of(present.Parts{
		Page: present.Ready(table.Page{
			table.Paragraph(fmt.Sprintf("One press at %s frames a second:", present.Plain(lag.FPS))),
			table.Table{
				present.ColumnOf("Frame", lag.Path, func(s results.LagStep) string { return present.Count(s.Frame) }),
				present.ColumnOf("Starts at ms", lag.Path, func(s results.LagStep) string { return present.Fixed(results.Number(s.StartMS), 1) }),
				stages, does,
			},
			table.Paragraph(fmt.Sprintf("Response lag: %s, %s ms.", present.Counted(lag.Frames, "frame"), present.Fixed(results.Number(lag.MS), 1))),
			table.Paragraph(cost),
		}),
		Document: present.Ready[any](struct {
			FormatVersion int `json:"format_version"`
			results.Lag
		}{formatVersion, lag}),
		Records: present.Ready(present.Each(lag.Path, func(s results.LagStep) present.Record {
			return present.Record{
				present.CountCell("frame", s.Frame), present.NumberCell("start_ms", results.Number(s.StartMS)), present.TextCell("stage", s.Stage), present.TextCell("does", s.Does),
				present.CountCell("frames", lag.Frames), present.NumberCell("ms", results.Number(lag.MS)), present.NumberCell("delay_ms", results.Number(lag.DelayMS)),
			}
		})),
	})
}
