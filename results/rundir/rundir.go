// Package rundir saves the games and the result of run or compare in a folder.
package rundir

import (
	"bufio"
	"encoding/csv"
	"path/filepath"
	"strconv"

	"saucerhunt/internal/fileio"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/webpage"
)

const (
	gamesName       = "games.csv"
	resultSizeLimit = 64 << 20
)

// Names returns the names of the files that Commit may overwrite, for a report with plots or without.
func Names(plots bool) []string {
	if plots {
		return []string{gamesName, report.JSONName, webpage.ReportName, webpage.FiguresDir}
	}
	return []string{gamesName, report.JSONName}
}

// HuntColumns returns the header of the rows that Add writes. The first column is named for what is compared.
func HuntColumns(compared string) []string {
	return []string{compared, "game", "weapon", "shots", "hits", "misses", "beaten", "lost", "points"}
}

// FlowColumns is HuntColumns for a config of flows alone.
func FlowColumns(compared string) []string {
	return []string{compared, "game", "flow", "messages", "arrived", "worth"}
}

// A Folder collects an experiment's games. No file appears until Commit.
// A failure to write stops no game: Commit reports it.
type Folder struct {
	folder    *outdir.Folder
	games     *fileio.AtomicFile
	rows      *csv.Writer
	failure   error
	onFailure func(error)
}

// Open starts a games' file of those columns in a folder that has been claimed.
// It calls onFailure once, as soon as it knows that Commit will fail. Follow Open with Discard.
func Open(folder *outdir.Folder, columns []string, onFailure func(error)) *Folder {
	f := &Folder{folder: folder, onFailure: onFailure}
	var err error
	if f.games, err = folder.Create(gamesName); err != nil {
		f.fail(err)
		return f
	}
	f.rows = csv.NewWriter(bufio.NewWriterSize(f.games, 64<<10))
	f.AddCells(columns...)
	return f
}

func (f *Folder) fail(err error) {
	f.failure = err
	f.Discard()
	f.onFailure(f.failure)
}

// Add writes a row of the games' file.
func (f *Folder) Add(row results.GameRow) {
	if row.Flow != "" {
		f.AddCells(row.Policy, strconv.Itoa(row.Game), prose.SpreadsheetText(row.Flow), strconv.Itoa(row.Messages), strconv.Itoa(row.Arrived), present.Plain(row.Points))
		return
	}
	count := func(n int64) string { return strconv.FormatInt(n, 10) }
	f.AddCells(row.Policy, strconv.Itoa(row.Game), prose.SpreadsheetText(row.Weapon),
		count(row.Shots), count(row.Hits), count(row.Misses), count(row.Beaten), count(row.Lost),
		present.Plain(row.Points))
}

// AddCells writes a row as it is, so it must hold none of users' text.
func (f *Folder) AddCells(cells ...string) {
	if f.failure != nil {
		return
	}
	if err := f.rows.Write(cells); err != nil {
		f.fail(outdir.Failure(gamesName, err))
	}
}

// EarlierGames returns how many games the folder held before. If it holds some and does not say how many, known is false.
func (f *Folder) EarlierGames() (games int, known bool) {
	if !f.folder.Has(gamesName) && !f.folder.Has(report.JSONName) {
		return 0, true
	}
	type run struct{ Games int }
	var result struct {
		run
		Runs []run // of a comparison
	}
	text, err := fileio.ReadText(filepath.Join(f.folder.Dir, report.JSONName), resultSizeLimit)
	if err != nil || fileio.DecodeJSON(text, present.FormatVersion, &result) != nil {
		return 0, false
	}
	if len(result.Runs) > 0 {
		result.run = result.Runs[0]
	}
	return result.Games, result.Games > 0
}

// Commit saves the files of the config, the games and the result: all of them, or none.
func (f *Folder) Commit(config []outdir.File, result report.Report, footer string) error {
	if f.failure != nil {
		return f.failure
	}
	f.rows.Flush()
	if f.rows.Error() != nil {
		return outdir.Failure(gamesName, f.rows.Error())
	}
	return f.folder.Save(func(dir string) error {
		return result.SaveWithoutCSV(dir, footer, append(config, outdir.File{Name: gamesName, Written: f.games})...)
	})
}

// Discard drops the games, unless they have been committed.
func (f *Folder) Discard() {
	if f.games != nil {
		f.games.Discard()
	}
}
