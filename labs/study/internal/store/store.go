// Package store keeps a study's data in one SQLite file. When a method returns
// no error, what it wrote is on the disk.
package store

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"saucerhunt/internal/prose"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results/present"
)

// A Store is an open study. It is safe for concurrent use.
type Store struct {
	Study
	db *sql.DB
}

// A Study is what a file says of itself.
type Study struct {
	// ID is random, and no secret.
	ID   string
	Plan design.Plan
	// Simulated means that its participants are models.
	Simulated bool
	// Secret makes participants' tokens, and StatusToken opens the status page.
	Secret, StatusToken string
}

// Open opens an existing study, to read its Data. It migrates nothing, so the file may be read-only,
// and the version that made it can go on serving it. Like Start's, its errors leave the path for the caller to name.
func Open(path string) (*Store, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no such file; name the one that 'study serve' or 'study dry-run' wrote")
	}
	s, err := connect(path, durable)
	if err != nil {
		return nil, err
	}
	if _, err = versionOf(s.db, len(migrations()), false); err == nil {
		s.Study, err = readStudy(s.db)
	}
	return s.orClose(err)
}

// Start opens or makes the file of a study with that plan. People's data is kept, and must be of the same
// design. Simulated data is replaced. Neither is ever put in the other's file.
func Start(path string, plan design.Plan, simulated bool) (*Store, error) {
	if err := create(path); err != nil {
		return nil, prose.Cause(err)
	}
	sync := durable
	if simulated {
		sync = quick
	}
	s, err := connect(path, sync)
	if err != nil {
		return nil, err
	}
	return s.orClose(s.transact(func(tx *sql.Tx) error {
		if err := migrate(tx, migrations()); err != nil {
			return err
		}
		return s.adopt(tx, plan, simulated)
	}))
}

// create makes the file private, which SQLite would not.
func create(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// A syncing is a value of SQLite's pragma synchronous.
type syncing string

const (
	durable syncing = "EXTRA"
	quick   syncing = "OFF"
)

// connect keeps SQLite's rollback journal. A write-ahead log would hold acknowledged
// data outside the one file, and withdrawn data after its deletion.
func connect(path string, sync syncing) (*Store, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("is not a regular file")
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	options := url.Values{
		"mode": {"rw"}, "_txlock": {"immediate"},
		"_pragma": {"busy_timeout(15000)", "foreign_keys(1)", "secure_delete(1)", "synchronous(" + string(sync) + ")"},
	}
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: options.Encode()}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &Store{db: db}, nil
}

func (s *Store) orClose(err error) (*Store, error) {
	if err != nil {
		return nil, errors.Join(explainError(err), s.Close())
	}
	return s, nil
}

// Close closes the file.
func (s *Store) Close() error { return s.db.Close() }

type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

var (
	errNoStudy = errors.New("holds no study")
	errDamaged = errors.New("is damaged, or is only part of a copy")
)

func readStudy(q querier) (Study, error) {
	var study Study
	var plan []byte
	err := q.QueryRow(`SELECT id, plan, simulated, secret, status_token FROM study`).Scan(&study.ID, &plan, &study.Simulated, &study.Secret, &study.StatusToken)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return study, errNoStudy
	case err == nil && json.Unmarshal(plan, &study.Plan) != nil:
		return study, errDamaged
	}
	return study, err
}

func (s *Store) adopt(tx *sql.Tx, plan design.Plan, simulated bool) error {
	earlier, err := readStudy(tx)
	found := err == nil
	if !found && !errors.Is(err, errNoStudy) {
		return err
	}
	var participants int
	if err := tx.QueryRow(`SELECT count(*) FROM participants`).Scan(&participants); err != nil {
		return err
	}
	differences := earlier.Plan.Differences(plan)
	switch {
	case found && earlier.Simulated && !simulated:
		return errors.New("holds a dry run, and simulated data never mixes with people's; name another file")
	case found && !earlier.Simulated && simulated:
		return errors.New("is a study of people, and simulated data never mixes with theirs; name another file")
	case found && !simulated && differences == "" && (participants > 0 || !earlier.Plan.IsFormer(plan)):
		return s.resume(tx, earlier, plan)
	case found && !simulated && participants > 0:
		return fmt.Errorf("has data from %s under another design, and the two could not be analysed together. The new one differs: %s. "+
			"Go back to the old design, or name a new file", present.Counted(participants, "participant"), differences)
	}
	s.Study = Study{ID: rand.Text(), Plan: plan, Simulated: simulated, Secret: rand.Text(), StatusToken: rand.Text()}
	text, err := json.Marshal(plan)
	if err == nil {
		_, err = tx.Exec(`DELETE FROM participants; DELETE FROM sqlite_sequence; DELETE FROM study`)
	}
	if err == nil {
		_, err = tx.Exec(`INSERT INTO study (id, plan, simulated, secret, status_token) VALUES (?, ?, ?, ?, ?)`,
			s.ID, string(text), simulated, s.Secret, s.StatusToken)
	}
	return err
}

// resume goes on with the stored study, and takes from the new plan what may change.
func (s *Store) resume(tx *sql.Tx, stored Study, plan design.Plan) error {
	if len(stored.Plan.Conditions) != len(plan.Conditions) {
		return errDamaged
	}
	s.Study = stored
	s.Plan.Study.MaxParticipants = plan.Study.MaxParticipants
	revised := false
	for i, condition := range plan.Conditions {
		revised = revised || s.Plan.Conditions[i].Revision != condition.Revision
		s.Plan.Conditions[i].Revision = condition.Revision
	}
	if !revised {
		return nil
	}
	text, err := json.Marshal(s.Plan)
	if err == nil {
		_, err = tx.Exec(`UPDATE study SET plan = ?`, string(text))
	}
	return err
}

// transact runs work in a transaction.
func (s *Store) transact(work func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return explainError(err)
	}
	if err = work(tx); err != nil {
		_ = tx.Rollback() // SQLite may have done so already
		return explainError(err)
	}
	return explainError(tx.Commit())
}

// ErrDisk is the error of a write that the disk would not take.
var ErrDisk = errors.New("the disk is full, or cannot be written")

func explainError(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch failure.Code() & 0xff {
	case codes.SQLITE_FULL, codes.SQLITE_IOERR, codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN:
		return fmt.Errorf("%w (%w)", ErrDisk, err)
	case codes.SQLITE_NOTADB:
		return errNotOurs
	case codes.SQLITE_CORRUPT:
		return errDamaged
	case codes.SQLITE_BUSY:
		return errors.New("another program has the database locked")
	default:
		return err
	}
}
