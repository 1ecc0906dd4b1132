package report

import (
	"fmt"

	"saucerhunt/internal/table"
	"saucerhunt/results"
)

// OfLag reports the way of a press through the frame pipeline.
func OfLag(lag results.Lag) Report {
	stages := columnOf("Stage", lag.Path, func(s results.LagStep) string { return s.Stage })
	does := columnOf("What it does", lag.Path, func(s results.LagStep) string { return s.Does })
	stages.Words, does.Words = true, true
	cost := "That is no more than the best case at 60 fps, so the game adds nothing to a command's delay."
	if lag.DelayMS > 0 {
		cost = fmt.Sprintf("Beyond the best case at 60 fps, that delays every command by %s ms before it reaches the queue.", fixed(results.Number(lag.DelayMS), 1))
	}
	return Report{
		page: table.Page{
			table.Paragraph(fmt.Sprintf("One press at %s frames a second:", plain(lag.FPS))),
			table.Table{
				columnOf("Frame", lag.Path, func(s results.LagStep) string { return count(s.Frame) }),
				columnOf("Starts at ms", lag.Path, func(s results.LagStep) string { return fixed(results.Number(s.StartMS), 1) }),
				stages, does,
			},
			table.Paragraph(fmt.Sprintf("Response lag: %s, %s ms.", counted(lag.Frames, "frame"), fixed(results.Number(lag.MS), 1))),
			table.Paragraph(cost),
		},
		document: struct {
			FormatVersion int `json:"format_version"`
			results.Lag
		}{formatVersion, lag},
		records: each(lag.Path, func(s results.LagStep) record {
			return record{
				countCell("frame", s.Frame), numberCell("start_ms", results.Number(s.StartMS)), {"stage", s.Stage}, {"does", s.Does},
				countCell("frames", lag.Frames), numberCell("ms", results.Number(lag.MS)), numberCell("delay_ms", results.Number(lag.DelayMS)),
			}
		}),
	}
}
