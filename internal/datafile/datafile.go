// Package datafile reads a table of measurements as people and spreadsheets
// really save it. Its errors leave the file for the caller to name.
package datafile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"saucerhunt/internal/prose"
)

// SizeLimit is the most bytes that callers should read for Parse.
const SizeLimit = 64 << 20

const mostRows = 1_000_000

// A Table is a header and the rows below it, without empty rows, comments and repeats of the header.
type Table struct {
	Header []string
	Rows   []Row
	// CommentedOut lists the lines of the comments that would otherwise be rows.
	CommentedOut []int

	delimiter rune
}

// A Row is the cells of one record, and the line it starts on, from 1.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns a column's text, which is empty if the row ends before it.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Parse finds the delimiter and the header in decoded text, and reads the rows.
// The names of any columns that the caller expects help to tell the header from a title.
func Parse(text string, expected ...string) (*Table, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("is empty")
	}
	layout, found := findLayout(text, expected)
	if !found {
		return nil, fmt.Errorf("has no header in its first %d rows; put a row of column names above the numbers", sampleRows)
	}
	t := &Table{Header: layout.header.Cells, Rows: make([]Row, 0, min(strings.Count(text, "\n"), mostRows)), delimiter: layout.delimiter}
	names := foldAll(t.Header)
	for row := range records(text, layout.delimiter) {
		var err error
		switch {
		case row.Line <= layout.header.Line:
		case row.comment:
			if len(row.Cells) == len(names) && row.hasNumber() {
				t.CommentedOut = append(t.CommentedOut, row.Line)
			}
		default:
			err = t.add(row, names)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(t.Rows) == 0 {
		return nil, fmt.Errorf("has no rows below its header on line %d", layout.header.Line)
	}
	return t, nil
}

// add refuses a row whose cells would land in the wrong columns.
func (t *Table) add(row record, names []string) error {
	switch {
	case fold(row.Cells[0]) == names[0] && slices.Equal(foldAll(row.Cells), names):
		return nil
	case !row.hasNumber() && countIn(foldAll(row.Cells), names) >= 2:
		return fmt.Errorf("line %d: a second header has other columns than the first, or another order; put each table in its own file", row.Line)
	case len(row.Cells) > len(names) && row.hasNumber():
		return fmt.Errorf("line %d has %d cells, but the header names %d; name every column, and put quotes around a value that holds %q",
			row.Line, len(row.Cells), len(names), t.delimiter)
	case len(t.Rows) == mostRows:
		return errors.New("has more than the limit of a million rows; split it")
	}
	t.Rows = append(t.Rows, row.Row)
	return nil
}

// Column finds a column by its name, in any letter case. An exact match comes first.
func (t *Table) Column(name string) (int, error) {
	for _, spell := range []func(string) string{strings.TrimSpace, fold} {
		want := spell(clean(name))
		matches := func(header string) bool { return want != "" && spell(header) == want }
		first := slices.IndexFunc(t.Header, matches)
		if first < 0 {
			continue
		}
		if next := slices.IndexFunc(t.Header[first+1:], matches); next >= 0 {
			return 0, fmt.Errorf("columns %d and %d are both named %q; rename one", first+1, first+next+2, prose.Clip(name))
		}
		return first, nil
	}
	return 0, fmt.Errorf("has no column %q; %s", prose.Clip(name), t.ListColumns())
}

// ListColumns words the header for an error message.
func (t *Table) ListColumns() string {
	const most = 100
	var names []string
	for _, name := range t.Header {
		if name != "" {
			names = append(names, fmt.Sprintf("%q", prose.Clip(name)))
		}
	}
	switch {
	case len(names) == 1:
		return "its only column is " + names[0] + ", so check that commas, semicolons or tabs separate the columns"
	case len(names) > most:
		names = append(names[:most], fmt.Sprintf("%d more", len(names)-most))
	}
	return "its columns are " + prose.List(names, "and")
}

// fold spells alike the names that differ only in case, spacing, underscores or Unicode form.
func fold(name string) string {
	if strings.Trim(name, "0123456789.-") == "" { // most cells, and folding is slow
		return name
	}
	words := strings.Fields(strings.ReplaceAll(name, "_", " "))
	return cases.Fold().String(norm.NFKC.String(strings.Join(words, " ")))
}

func foldAll(names []string) []string {
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = fold(name)
	}
	return folded
}

// countIn counts the names that are among the cells. Numbers are no names.
func countIn(cells, names []string) int {
	present := make(map[string]bool, len(cells))
	for _, cell := range cells {
		present[cell] = true
	}
	n := 0
	for _, name := range names {
		if present[name] && isWord(name) {
			delete(present, name)
			n++
		}
	}
	return n
}
