package export

import (
	"slices"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// participantCells returns the cells that open every row.
func (e *exporter) participantCells(participant int) present.Record {
	return present.Record{present.BoolCell("simulated", e.Simulated), present.CountCell("participant", participant)}
}

// timeCell is empty for a model, which played on virtual time.
func (e *exporter) timeCell(column string, t time.Time, known bool) present.Cell {
	if !known || e.Simulated {
		return present.TextCell(column, "")
	}
	return present.TextCell(column, t.Format(time.RFC3339))
}

func numberIf(known bool, column string, x float64) present.Cell {
	if !known {
		return present.NumberCell(column, results.Undefined())
	}
	return present.NumberCell(column, results.Number(x))
}

func (e *exporter) participant(r store.Record) present.Record {
	return append(e.participantCells(r.Number),
		present.BoolCell("finished", r.Finished()), present.CountCell("trials_done", r.TrialsDone()),
		numberIf(e.Plan.Study.Order == design.LatinSquare, "order_row", float64(r.Row+1)),
		e.timeCell("started_at", r.Started, true), e.timeCell("finished_at", r.Active, r.Finished()),
		present.TextCell("completion_code", prose.Either(r.Finished() && !e.Simulated, r.Code, "")))
}

type attemptRow struct {
	record store.Record
	store.Attempt
}

func (e *exporter) attempt(a attemptRow) present.Record {
	exclusion, out := e.Exclusion(a.record, a.Attempt)
	return slices.Concat(e.participantCells(a.record.Number),
		present.Record{present.CountCell("trial", a.Trial), present.CountCell("attempt", a.Number)}, e.Plan.Cells(a.Condition),
		present.Record{
			present.BoolCell("broken", !a.Finished()), present.TextCell("ending", a.Ending),
			present.BoolCell("analysed", !out), present.TextCell("left_out", exclusion.Reason),
			numberIf(a.Played, "points", a.Points), numberIf(a.Played, "shots", float64(a.Shots)), numberIf(a.Played, "targets", float64(a.Hits)),
			present.NumberCell("accuracy", a.Accuracy()), present.NumberCell("points_per_target", a.PointsPerHit()),
			present.NumberCell("round_trip_ms", a.RoundTripMS), present.NumberCell("path_ms", a.PathMS),
			present.NumberCell("fps", a.FPS), present.NumberCell("longest_frame_ms", a.LongestFrameMS),
			e.timeCell("started_at", a.Started, true), present.TextCell("replay", e.replayName(a)), numberIf(a.Played, "revision", float64(a.Revision)),
		})
}

type shotRow struct {
	participant, trial, attempt, condition, number int
	server.Shot
	// gameCells are the columns that depend on the game.
	gameCells present.Record
}

func (e *exporter) shot(s shotRow) present.Record {
	record := append(e.participantCells(s.participant),
		present.CountCell("trial", s.trial), present.CountCell("attempt", s.attempt), present.TextCell("condition", e.Plan.Conditions[s.condition].Name),
		present.CountCell("shot", s.number), present.NumberCell("at_ms", results.Number(numeric.Millis(s.At))),
		present.NumberCell("rewound_ms", results.Number(numeric.Millis(s.Rewound))),
		present.TextCell("outcome", s.Outcome), present.NumberCell("points", results.Number(s.Points)))
	if s.gameCells == nil { // the zero row, which gives the header
		s.gameCells = e.Plan.GameKind().ShotCells(netplay.Game{}, s.Shot)
	}
	return append(record, s.gameCells...)
}

type answerRow struct {
	participant int
	store.StepAnswer
}

func (e *exporter) answer(a answerRow) present.Record {
	afterTrial, condition := a.Asks == design.AfterTrial, -1
	if afterTrial {
		condition = a.Condition
	}
	return slices.Concat(e.participantCells(a.participant),
		present.Record{present.TextCell("when", string(a.Asks)), numberIf(afterTrial, "trial", float64(a.Trial))}, e.Plan.Cells(condition),
		present.Record{present.TextCell("question", a.Question), numberIf(a.Rating > 0, "rating", float64(a.Rating)), present.TextCell("text", a.Text)})
}
