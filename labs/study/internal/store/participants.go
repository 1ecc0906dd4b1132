package store

import (
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"saucerhunt/labs/study/internal/design"
)

// A Token is a participant's secret. Only its hash is stored.
type Token string

func (t Token) hash() []byte {
	sum := sha256.Sum256([]byte(t))
	return sum[:]
}

// A Participant is one person, or model, and how far they have got.
type Participant struct {
	// Number counts from 1 in order of starting, and is never used again.
	Number int
	// Code is for them to show that they have finished.
	Code string
	Row  int
	// Step is how many of the Steps are done. Active is when the last of them was done.
	Step            int
	Steps           []design.Step
	Started, Active time.Time
}

// Finished reports whether every step is done.
func (p Participant) Finished() bool { return p.Step >= len(p.Steps) }

// TrialsDone does not count the practice.
func (p Participant) TrialsDone() int {
	done := 0
	for _, step := range p.Steps[:p.Step] {
		done = max(done, step.Trial)
	}
	return done
}

// The refusals.
var (
	ErrUnknown = errors.New("there is no such participant")
	ErrFull    = errors.New("the study has all the participants that it takes")
)

const participantColumns = `number, code, order_row, sequence, step, started, active`

func (s *Store) scanParticipant(scan func(...any) error) (Participant, error) {
	var p Participant
	var sequence []byte
	var started, active int64
	if err := scan(&p.Number, &p.Code, &p.Row, &sequence, &p.Step, &started, &active); err != nil {
		return p, err
	}
	unknown := func(condition int) bool { return condition < 0 || condition >= len(s.Plan.Conditions) }
	var conditions []int
	if json.Unmarshal(sequence, &conditions) != nil || slices.ContainsFunc(conditions, unknown) {
		return p, errDamaged
	}
	p.Steps = s.Plan.Steps(conditions)
	p.Started = time.Unix(started, 0).UTC()
	p.Active = time.Unix(active, 0).UTC()
	if p.Step < 0 || p.Step > len(p.Steps) {
		return p, errDamaged
	}
	return p, nil
}

// Find returns a token's participant, or ErrUnknown.
func (s *Store) Find(token Token) (Participant, error) { return s.find(s.db, token) }

func (s *Store) find(q querier, token Token) (Participant, error) {
	return s.findWhere(q, `token_hash = ?`, token.hash())
}

// FindByCode returns the participant who has been given that completion code, or ErrUnknown.
func (s *Store) FindByCode(code string) (Participant, error) {
	return s.findWhere(s.db, `code = ? AND step >= steps`, code)
}

func (s *Store) findWhere(q querier, condition string, value any) (Participant, error) {
	p, err := s.scanParticipant(q.QueryRow(`SELECT `+participantColumns+` FROM participants WHERE `+condition, value).Scan)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrUnknown
	}
	return p, explainError(err)
}

// Full reports whether Enrol would refuse a newcomer.
func (s *Store) Full() (bool, error) {
	var count int
	err := s.db.QueryRow(`SELECT count(*) FROM participants`).Scan(&count)
	return count >= s.Plan.Study.MaxParticipants, explainError(err)
}

// Enrol adds a participant, unless the token has one. The seed shuffles their order, if the design does that.
func (s *Store) Enrol(token Token, seed uint64) (Participant, error) {
	var p Participant
	err := s.transact(func(tx *sql.Tx) (err error) {
		if p, err = s.find(tx, token); !errors.Is(err, ErrUnknown) {
			return err
		}
		var id string
		var count int
		switch err := tx.QueryRow(`SELECT id, (SELECT count(*) FROM participants) FROM study`).Scan(&id, &count); {
		case err != nil:
			return err
		case id != s.ID:
			return errors.New("another server has given the database a new design")
		case count >= s.Plan.Study.MaxParticipants:
			return ErrFull
		}
		now := time.Now()
		row, err := s.leastUsedRow(tx, now)
		if err != nil {
			return err
		}
		sequence := s.Plan.Sequence(row, seed)
		text, _ := json.Marshal(sequence) // numbers always have a JSON form
		const codeLength = 10
		if _, err := tx.Exec(`INSERT INTO participants (token_hash, code, order_row, sequence, steps, started, active) VALUES (?, ?, ?, ?, ?, ?6, ?6)`,
			token.hash(), rand.Text()[:codeLength], row, string(text), len(s.Plan.Steps(sequence)), now.Unix()); err != nil {
			return err
		}
		p, err = s.find(tx, token)
		return err
	})
	return p, err
}

// leastUsedRow returns the row of the Latin square with the fewest participants. Dropouts do not count, so those who finish are balanced.
func (s *Store) leastUsedRow(tx *sql.Tx, now time.Time) (int, error) {
	const patience = 30 * time.Minute
	counts := make([]int, s.Plan.Rows())
	err := eachRow(tx, func(rows *sql.Rows) error {
		var row, count int
		err := rows.Scan(&row, &count)
		if row >= 0 && row < len(counts) {
			counts[row] = count
		}
		return err
	}, `SELECT order_row, count(*) FROM participants WHERE step >= steps OR active > ? GROUP BY order_row`, now.Add(-patience).Unix())
	return slices.Index(counts, slices.Min(counts)), err
}

// advance finishes a step, and reports false if the participant is not at it.
func advance(tx *sql.Tx, participant, step int) (bool, error) {
	return changed(tx.Exec(`UPDATE participants SET step = step + 1, active = ? WHERE number = ? AND step = ?`, time.Now().Unix(), participant, step))
}

func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, explainError(err)
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

// An Answer is a Rating from 1, or Text, or neither if the question was skipped.
type Answer struct {
	Question string
	Rating   int
	Text     string
}

// Answer finishes a step of questions. A second call for the step does nothing.
func (s *Store) Answer(participant, step int, answers []Answer) error {
	return s.transact(func(tx *sql.Tx) error {
		first, err := advance(tx, participant, step)
		for i := 0; first && err == nil && i < len(answers); i++ {
			_, err = tx.Exec(`INSERT INTO answers (participant, step, question, rating, text) VALUES (?, ?, ?, nullif(?, 0), nullif(?, ''))`,
				participant, step, answers[i].Question, answers[i].Rating, answers[i].Text)
		}
		return err
	})
}

// Withdraw deletes all of a participant's data, and overwrites it in the file. Only a count of withdrawals is kept.
func (s *Store) Withdraw(participant int) error {
	return s.transact(func(tx *sql.Tx) error {
		deleted, err := changed(tx.Exec(`DELETE FROM participants WHERE number = ?`, participant))
		if deleted {
			_, err = tx.Exec(`UPDATE study SET withdrawn = withdrawn + 1`)
		}
		return err
	})
}
