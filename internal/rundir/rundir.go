// Package rundir saves the config, games and result of run or compare in a folder.
package rundir

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"saucerhunt/internal/atomicfile"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/present"
	"saucerhunt/internal/table"
	"saucerhunt/results"
)

const (
	configName = "config.toml"
	gamesName  = "games.csv"
	resultName = "result.json"
)

// A Folder collects an experiment's files. None appears until Commit.
type Folder struct {
	dir    string
	config []byte
	rerun  bool
	games  *atomicfile.File
	rows   *csv.Writer
}

// Open makes the folder if need be. The config's text must identify the
// experiment: a folder with other files under our names is refused.
// Follow Open with Commit or Discard.
func Open(dir string, config []byte) (*Folder, error) {
	return OpenWith(dir, config, []string{"policy", "game", "weapon", "shots", "hits", "misses", "beaten", "lost", "points"})
}

// OpenWith is Open for a games' file of other columns, whose rows AddCells writes.
func OpenWith(dir string, config []byte, columns []string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, config: config}
	if earlier, err := os.ReadFile(f.path(configName)); err == nil && bytes.Equal(earlier, config) {
		f.rerun = f.has(resultName)
	} else if err := outdir.Unclaimed(dir, configName, gamesName, resultName); err != nil {
		return nil, err
	}
	var err error
	if f.games, err = atomicfile.Create(f.path(gamesName)); err != nil {
		return nil, err
	}
	f.rows = csv.NewWriter(bufio.NewWriterSize(f.games, 64<<10))
	// This only fills the buffer. A failure to empty it shows in Add or Commit.
	_ = f.rows.Write(columns)
	return f, nil
}

// HasResult reports whether the folder already holds a result of this experiment.
func (f *Folder) HasResult() bool { return f.rerun }

// Add writes a row of the games' file.
func (f *Folder) Add(row results.GameRow) error {
	count := func(n int64) string { return strconv.FormatInt(n, 10) }
	return f.rows.Write([]string{
		row.Policy, strconv.Itoa(row.Game), table.SpreadsheetText(row.Weapon),
		count(row.Shots), count(row.Hits), count(row.Misses), count(row.Beaten), count(row.Lost),
		present.Plain(row.Points),
	})
}

// AddCells writes a row as it is, so it must hold none of users' text.
func (f *Folder) AddCells(cells ...string) error { return f.rows.Write(cells) }

// Commit puts the files in place. The config goes first, so that whatever a
// crash leaves is recognized as this experiment's.
func (f *Folder) Commit(resultJSON []byte) error {
	defer f.Discard()
	f.rows.Flush()
	if err := f.rows.Error(); err != nil {
		return err
	}
	if err := atomicfile.Write(f.path(configName), f.config); err != nil {
		return err
	}
	if err := f.games.Commit(); err != nil {
		return err
	}
	atomicfile.RemoveStrays(f.path(gamesName))
	return atomicfile.Write(f.path(resultName), resultJSON)
}

// Discard leaves the folder's files as Open found them. After Commit it does nothing.
func (f *Folder) Discard() { f.games.Discard() }

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *Folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}
