package store

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"errors"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay/server"
)

// An AttemptID names one try at a trial. Attempts count from 1.
type AttemptID struct{ Participant, Step, Attempt int }

const whereAttempt = ` WHERE participant = ?1 AND step = ?2 AND attempt = ?3`

func (id AttemptID) and(args ...any) []any {
	return append([]any{id.Participant, id.Step, id.Attempt}, args...)
}

// Attempts returns how many attempts have been begun at a step.
func (s *Store) Attempts(participant, step int) (count int, _ error) {
	err := s.db.QueryRow(`SELECT count(*) FROM attempts WHERE participant = ? AND step = ?`, participant, step).Scan(&count)
	return count, explainError(err)
}

// Begin records an attempt before it is played, so that no crash can hide one.
// It reports false unless that is the next attempt at the participant's present step.
func (s *Store) Begin(id AttemptID) (bool, error) {
	return changed(s.db.Exec(`INSERT INTO attempts (participant, step, attempt, started) SELECT ?1, ?2, ?3, ?4 FROM participants
		WHERE number = ?1 AND step = ?2 AND ?3 = 1 + (SELECT count(*) FROM attempts WHERE participant = ?1 AND step = ?2)`, id.and(time.Now().Unix())...))
}

// Connect reports true once for the latest attempt at a step, so that it is played only once.
func (s *Store) Connect(id AttemptID) (bool, error) {
	return changed(s.db.Exec(`UPDATE attempts SET connected = 1`+whereAttempt+`
		AND NOT connected AND ?3 = (SELECT count(*) FROM attempts WHERE participant = ?1 AND step = ?2)`, id.and()...))
}

// End records the server's log of an attempt, once. A game that is finished, and so had no stall, finishes the step.
func (s *Store) End(id AttemptID, log server.Log) error {
	packed, err := gzipLog(log)
	if err != nil {
		return err
	}
	return s.transact(func(tx *sql.Tx) error {
		ending, score := string(log.Ending), log.Score()
		if log.Ending == server.Finished {
			if first, err := advance(tx, id.Participant, id.Step); err != nil {
				return err
			} else if !first {
				ending = "another attempt finished first"
			}
		}
		_, err := tx.Exec(`UPDATE attempts SET (ending, points, shots, hits, round_trip_ms, path_ms, log, revision) = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)`+
			whereAttempt+` AND ending IS NULL`,
			id.and(ending, score.Points.Float(), score.Shots, score.Hits,
				numeric.Millis(log.RoundTrip()), numeric.Millis(log.Path()), packed, int(log.Game.Revision()))...)
		return err
	})
}

func gzipLog(log server.Log) ([]byte, error) {
	text, err := log.Encode()
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(text)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

// Frames is what a browser says of how smoothly it drew a game.
type Frames struct{ PerSecond, LongestMS float64 }

// ReportFrames records an attempt's frame rate, once.
func (s *Store) ReportFrames(id AttemptID, frames Frames) error {
	_, err := s.db.Exec(`UPDATE attempts SET fps = ?4, longest_frame_ms = ?5`+whereAttempt+` AND fps IS NULL`, id.and(frames.PerSecond, frames.LongestMS)...)
	return explainError(err)
}
