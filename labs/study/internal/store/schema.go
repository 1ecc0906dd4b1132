package store

import (
	"database/sql"
	"errors"
	"fmt"
)

// applicationID marks the file as ours. It is "SHst" in ASCII.
const applicationID = 0x53487374

var errNotOurs = errors.New("is not a study's database")

// migrations takes a file from each schema version to the next, starting from an empty
// one. A file's version is how many it has had, so add to the end and never change one.
func migrations() []string {
	return []string{`
CREATE TABLE study (
	id           TEXT NOT NULL,
	plan         TEXT NOT NULL, -- JSON
	simulated    INTEGER NOT NULL,
	secret       TEXT NOT NULL,
	status_token TEXT NOT NULL,
	withdrawn    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE TABLE participants (
	number     INTEGER PRIMARY KEY AUTOINCREMENT,
	token_hash BLOB NOT NULL UNIQUE,
	code       TEXT NOT NULL UNIQUE,
	order_row  INTEGER NOT NULL,
	sequence   TEXT NOT NULL, -- JSON: indexes of the plan's conditions
	step       INTEGER NOT NULL DEFAULT 0,
	steps      INTEGER NOT NULL,
	started    INTEGER NOT NULL, -- Unix seconds, as are all times
	active     INTEGER NOT NULL  -- when the last step was done
) STRICT;
CREATE TABLE answers (
	participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
	step        INTEGER NOT NULL,
	question    TEXT NOT NULL,
	rating      INTEGER,
	text        TEXT,
	PRIMARY KEY (participant, step, question)
) STRICT;
CREATE TABLE attempts (
	participant      INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
	step             INTEGER NOT NULL,
	attempt          INTEGER NOT NULL,
	started          INTEGER NOT NULL,
	connected        INTEGER NOT NULL DEFAULT 0,
	ending           TEXT, -- 'finished', or why not
	points           REAL,
	shots            INTEGER,
	hits             INTEGER,
	round_trip_ms    REAL,
	path_ms          REAL,
	fps              REAL,
	longest_frame_ms REAL,
	log              BLOB, -- the server's log, gzipped
	PRIMARY KEY (participant, step, attempt)
) STRICT;`, `
-- The revision of its game's rules. It is NULL with no log, and for an attempt of schema version 1.
ALTER TABLE attempts ADD COLUMN revision INTEGER`,
	}
}

// migrate brings a file up to date, or fills an empty one. It writes nothing to one that is up to date.
func migrate(tx *sql.Tx, steps []string) error {
	version, err := versionOf(tx, len(steps), true)
	for ; err == nil && version < len(steps); version++ {
		_, err = tx.Exec(fmt.Sprintf("%s;\nPRAGMA application_id = %d; PRAGMA user_version = %d", steps[version], applicationID, version+1))
	}
	return err
}

func versionOf(q querier, latest int, mayBeEmpty bool) (int, error) {
	var application, version, tables int
	err := q.QueryRow(`SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &tables)
	switch {
	case err != nil:
		return 0, err
	case mayBeEmpty && application == 0 && tables == 0:
		return 0, nil
	case application != applicationID || version < 1:
		return 0, errNotOurs
	case version > latest:
		return 0, fmt.Errorf("its schema version %d is newer than this program reads (%d); upgrade saucerhunt", version, latest)
	}
	return version, nil
}
