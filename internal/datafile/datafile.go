// Package datafile reads a table of measurements as people and spreadsheets
// really save it. Its errors leave the file for the caller to name.
package datafile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
)

// SizeLimit is the most bytes that callers should read for Parse.
const SizeLimit = 64 << 20

const mostRows = 1_000_000

// ErrNoHeader is wrapped by Parse's error for a table that names no columns.
var ErrNoHeader = errors.New("has no header")

// A Table is a header and the rows below it, without empty rows, comments and repeats of the header.
// A row is known by its index, from 0.
type Table struct {
	Header []string
	// HeaderLine is the line that the header starts on, from 1, or 0 if the file has none.
	HeaderLine int
	Delimiter  rune
	// CommentedOut lists the lines of the comments that would otherwise be rows.
	CommentedOut []int

	// The cells lie end to end in text, since a string for each would take several times the file's size.
	text strings.Builder
	ends []int32
	rows []span
	// kept lists the columns whose cells it holds, or is nil if that is all of them.
	kept []int
	// digests stand for the other columns' cells, row after row. They only tell cells apart.
	digests []uint32
	// headerEnd is the first row below the latest repeat of the header.
	headerEnd int
}

// A span is a row's line, and the place of its cells in Table.ends and Table.digests.
type span struct{ line, first, cells, firstDigest int32 }

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// Line returns the line that a row starts on, from 1.
func (t *Table) Line(row int) int { return int(t.rows[row].line) }

// Cell returns a cell's text, which is empty if the row ends before its column.
func (t *Table) Cell(row, column int) string {
	if t.kept != nil {
		column = slices.Index(t.kept, column)
	}
	r := t.rows[row]
	if column < 0 || column >= int(r.cells) {
		return ""
	}
	at, start := int(r.first)+column, int32(0)
	if at > 0 {
		start = t.ends[at-1]
	}
	return t.text.String()[start:t.ends[at]]
}

// digest is 0 for a column that is kept.
func (t *Table) digest(row, column int) uint32 {
	if t.kept == nil {
		return 0
	}
	return t.digests[int(t.rows[row].firstDigest)+column]
}

// Append adds a row.
func (t *Table) Append(line int, cells ...string) {
	first := len(t.ends)
	for column, cell := range cells {
		if t.kept == nil || slices.Contains(t.kept, column) {
			t.text.WriteString(cell)
			t.ends = append(t.ends, int32(t.text.Len()))
		}
	}
	t.rows = append(t.rows, span{int32(line), int32(first), int32(len(t.ends) - first), int32(len(t.digests))})
	for column := 0; t.kept != nil && column < len(t.Header); column++ {
		var digest uint32
		if column < len(cells) && !slices.Contains(t.kept, column) {
			digest = crc32.ChecksumIEEE([]byte(cells[column]))
		}
		t.digests = append(t.digests, digest)
	}
}

// Grow makes room for so many more rows, cells and bytes.
func (t *Table) Grow(rows, cells, bytes int) {
	t.rows, t.ends = slices.Grow(t.rows, rows), slices.Grow(t.ends, cells)
	t.text.Grow(bytes)
}

// Keep removes the rows that fail a test. The test may read only the row that it is given and later ones.
func (t *Table) Keep(test func(row int) bool) {
	kept := 0
	for row := range t.rows {
		if test(row) {
			t.rows[kept] = t.rows[row]
			kept++
		}
	}
	t.rows = t.rows[:kept]
}

// Parse finds the delimiter and the header in decoded text, and reads the rows.
// The names of any columns that the caller expects help to tell the header from a title.
func Parse(text string, expected ...string) (*Table, error) {
	layout, err := layoutWithHeader(text, expected)
	if err != nil {
		return nil, err
	}
	return layout.read(text, nil)
}

// ParseOnly reads a table of which the caller needs only the named columns. To save memory,
// the others' cells may be empty, though Factors still tells them apart.
func ParseOnly(text string, names ...string) (*Table, error) {
	layout, err := layoutWithHeader(text, names)
	if err != nil {
		return nil, err
	}
	kept, wanted := []int{}, foldAll(lists.Each(names, clean))
	for column, name := range foldAll(layout.header.cells) {
		if slices.Contains(wanted, name) {
			kept = append(kept, column)
		}
	}
	return layout.read(text, kept)
}

func layoutWithHeader(text string, expected []string) (layout, error) {
	if strings.TrimSpace(text) == "" {
		return layout{}, errors.New("is empty")
	}
	l, found := findLayout(text, func(sample []record) (record, int) { return findHeader(sample, foldAll(expected)) })
	if !found {
		return l, fmt.Errorf("%w in its first %d rows; put a row of column names above the numbers", ErrNoHeader, sampleRows)
	}
	return l, nil
}

// ParseHeadless reads a table with no header. Its columns are named 1, 2 and so on.
func ParseHeadless(text string) (*Table, error) {
	layout, found := findLayout(text, numberedHeader)
	if !found {
		return nil, errors.New("has no row with a number")
	}
	return layout.read(text, nil)
}

func (l layout) read(text string, kept []int) (*Table, error) {
	t := &Table{Header: l.header.cells, HeaderLine: l.header.line, Delimiter: l.delimiter, kept: kept}
	lines, delimiters := strings.Count(text, "\n")+1, strings.Count(text, string(l.delimiter))
	rows := min(lines, mostRows)
	// Digests save nothing where most columns are kept or cells are short, and would cost much where rows lack most of theirs.
	const bytesPerDigest = 4
	if kept == nil || 2*len(kept) > len(t.Header) || bytesPerDigest*rows*len(t.Header) > len(text) {
		t.kept = nil
		t.Grow(rows, min(rows+delimiters, rows*len(t.Header)), len(text)-delimiters-lines+1)
	} else {
		t.Grow(rows, rows*len(kept), len(text)/len(t.Header)*len(kept))
		t.digests = make([]uint32, 0, rows*len(t.Header))
	}
	names := foldAll(t.Header)
	for row := range records(text, l.delimiter) {
		switch {
		case row.line <= max(l.header.line, l.sepLine):
		case row.comment:
			if len(row.cells) == len(names) && row.hasNumber() {
				t.CommentedOut = append(t.CommentedOut, row.line)
			}
		default:
			if err := t.add(row, names); err != nil {
				return nil, err
			}
		}
	}
	if t.Len() == 0 {
		return nil, fmt.Errorf("has no rows below its header on line %d", l.header.line)
	}
	return t, nil
}

// add refuses a row whose cells would land in the wrong columns.
func (t *Table) add(row record, names []string) error {
	switch hasNumber := row.hasNumber(); {
	case row.unclosed:
		return fmt.Errorf("line %d: a quote opens a cell and does not close it; close it, or remove it", row.line)
	case row.endsSurveyHeader() && t.Len() <= t.headerEnd+1:
		t.rows = t.rows[:t.headerEnd] // without the questions
		return nil
	case t.HeaderLine > 0 && (slices.Equal(row.cells, t.Header) || !hasNumber && slices.Equal(foldAll(row.cells), names)):
		t.headerEnd = t.Len()
		return nil
	case hasNumber:
		if len(row.cells) > len(names) {
			return fmt.Errorf("line %d has %d cells, but the header names %d; name every column, and put quotes around a value that holds %q",
				row.line, len(row.cells), len(names), t.Delimiter)
		}
	case countIn(foldAll(row.cells), names) >= 2 && (t.Len() > t.headerEnd || !describes(foldAll(row.cells), names)):
		return fmt.Errorf("line %d: a second header has other columns than the first, or another order; put each table in its own file", row.line)
	}
	if t.Len() == mostRows {
		return errors.New("has more than the limit of a million rows; split it")
	}
	t.Append(row.line, row.cells...)
	return nil
}

// describes reports whether cells could be longer labels for the names: any name among them is in its own column.
func describes(cells, names []string) bool {
	if len(cells) > len(names) {
		return false
	}
	places := make(map[string]int, len(names))
	for column, name := range names {
		places[name] = column
	}
	for column, cell := range cells {
		if _, isName := places[cell]; isName && cell != names[column] {
			return false
		}
	}
	return true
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
