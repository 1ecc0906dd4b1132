package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"errors"
	"io"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results"
)

// Data is all of a study at one moment.
type Data struct {
	ID        string
	Plan      design.Plan
	Simulated bool
	Withdrawn int
	// Records are in order of starting.
	Records []Record

	// counted holds, for each condition, the revision whose attempts the analysis takes. If it is nil, any revision counts.
	counted []game.Revision
}

// Finished counts the participants who have finished.
func (d Data) Finished() int { return len(lists.Where(d.Records, Record.Finished)) }

// A Record is a participant, with what they did in order.
type Record struct {
	Participant
	Attempts []Attempt
	Answers  []StepAnswer
}

// A StepAnswer is an answer and the page that it was given on.
type StepAnswer struct {
	design.Step
	Answer
}

// An Attempt is one try at a trial.
type Attempt struct {
	design.Step
	Number  int
	Started time.Time
	// Ending is "finished", or why not.
	Ending string
	// Played means that the server logged a game, which the figures are of.
	Played      bool
	Points      float64
	Shots, Hits int
	design.Measured
	// Revision is the revision of its game's rules, if it was Played.
	Revision game.Revision

	log []byte
}

// Finished reports whether the attempt was played to its end, and not broken.
func (a Attempt) Finished() bool { return a.Ending == string(server.Finished) }

// Accuracy is undefined with no shot.
func (a Attempt) Accuracy() results.Number { return results.Number(a.Hits) / results.Number(a.Shots) }

// PointsPerHit is undefined with no hit.
func (a Attempt) PointsPerHit() results.Number {
	return results.Number(a.Points) / results.Number(a.Hits)
}

// Log returns the server's log of an attempt that was Played, and read WithLogs.
func (a Attempt) Log() ([]byte, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(a.log))
	if err != nil {
		return nil, errDamaged
	}
	const longest = 256 << 20
	text, err := io.ReadAll(io.LimitReader(unpacker, longest))
	if err != nil {
		return nil, errDamaged
	}
	return text, nil
}

// Logs says whether to read the games' logs, which are most of a file.
type Logs bool

// The choices.
const (
	WithLogs    Logs = true
	WithoutLogs Logs = false
)

// Data reads the study, while a server may be writing it.
func (s *Store) Data(logs Logs) (Data, error) {
	tx, err := s.db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return Data{}, explainError(err)
	}
	defer func() { _ = tx.Rollback() }() // it has written nothing
	d := Data{ID: s.ID, Plan: s.Plan, Simulated: s.Simulated}
	if err = tx.QueryRow(`SELECT withdrawn FROM study`).Scan(&d.Withdrawn); err == nil {
		err = eachRow(tx, func(rows *sql.Rows) error {
			p, err := s.scanParticipant(rows.Scan)
			d.Records = append(d.Records, Record{Participant: p})
			return err
		}, `SELECT `+participantColumns+` FROM participants ORDER BY number`)
	}
	if err == nil {
		err = eachRow(tx, d.scanAnswer, `SELECT participant, step, question, coalesce(rating, 0), coalesce(text, '') FROM answers ORDER BY participant, step, rowid`)
	}
	if err == nil {
		err = d.readAttempts(tx, logs)
	}
	if err == nil {
		d.chooseRevision()
	}
	return d, explainError(err)
}

// readAttempts always reads the logs of attempts with no revision, since only those logs can show a stall.
func (d *Data) readAttempts(tx *sql.Tx, logs Logs) error {
	version, err := versionOf(tx, len(migrations()), false)
	if err != nil {
		return err
	}
	revision := prose.Either(version == 1, "NULL", "revision")
	return eachRow(tx, d.scanAttempt, `SELECT participant, step, attempt, started, connected, ending, coalesce(points, 0), coalesce(shots, 0), coalesce(hits, 0),
		round_trip_ms, path_ms, fps, longest_frame_ms, `+revision+`, CASE WHEN ? OR `+revision+` IS NULL THEN log END
		FROM attempts ORDER BY participant, step, attempt`, bool(logs))
}

func eachRow(q querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := q.Query(query, args...)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = scan(rows)
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

func (d *Data) locate(participant, step int) (*Record, design.Step, error) {
	i, found := slices.BinarySearchFunc(d.Records, participant, func(r Record, number int) int { return r.Number - number })
	if !found || step < 0 || step >= len(d.Records[i].Steps) {
		return nil, design.Step{}, errDamaged
	}
	return &d.Records[i], d.Records[i].Steps[step], nil
}

func (d *Data) scanAnswer(rows *sql.Rows) error {
	var participant, index int
	var answer Answer
	if err := rows.Scan(&participant, &index, &answer.Question, &answer.Rating, &answer.Text); err != nil {
		return err
	}
	record, step, err := d.locate(participant, index)
	if err != nil || answer.Rating < 0 || answer.Rating > design.ScalePoints {
		return errDamaged
	}
	record.Answers = append(record.Answers, StepAnswer{step, answer})
	return nil
}

func (d *Data) scanAttempt(rows *sql.Rows) error {
	var a Attempt
	var participant, index int
	var started int64
	var connected bool
	var ending sql.NullString
	var revision sql.NullInt64
	var roundTrip, path, fps, longest sql.NullFloat64
	if err := rows.Scan(&participant, &index, &a.Number, &started, &connected, &ending,
		&a.Points, &a.Shots, &a.Hits, &roundTrip, &path, &fps, &longest, &revision, &a.log); err != nil {
		return err
	}
	record, step, err := d.locate(participant, index)
	if err != nil {
		return err
	}
	a.Step = step
	a.Started = time.Unix(started, 0).UTC()
	a.Ending = ending.String
	a.Played = ending.Valid
	a.Measured = design.Measured{RoundTripMS: numberOf(roundTrip), PathMS: numberOf(path), FPS: numberOf(fps), LongestFrameMS: numberOf(longest)}
	a.Revision = max(game.Revision(revision.Int64), game.FirstRevision)
	switch {
	case !connected:
		a.Ending = "it never connected"
	case !a.Played:
		a.Ending = "no end was recorded"
	case !revision.Valid && a.Finished():
		a.Ending = d.endingByLog(a)
	}
	record.Attempts = append(record.Attempts, a)
	return nil
}

// endingByLog judges a finished attempt of schema version 1, whose server did not watch for stalls.
// A damaged log changes nothing here, and the export reports it.
func (d *Data) endingByLog(a Attempt) string {
	text, err := a.Log()
	if err != nil {
		return a.Ending
	}
	log, err := server.ParseLog(string(text))
	if err != nil {
		return a.Ending
	}
	stall := log.EvidentStall(d.Plan.Conditions[a.Condition].HasTrace())
	if stall.Length <= max(server.MaxStall, numeric.FromMillis(d.Plan.Analysis.MaxStallMS)) {
		return a.Ending
	}
	return string(stall.Ending()) + "; this was found afterwards, so the trial was not offered again"
}

func numberOf(n sql.NullFloat64) results.Number {
	if !n.Valid {
		return results.Undefined()
	}
	return results.Number(n.Float64)
}
