package trace

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"saucerhunt/internal/datafile"
)

var listed = regexp.MustCompile(`^<? ?[-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?(?: ?[mµμu]?s)?$`)

// bareList returns a table for text that starts with a round trip or a loss and has no header.
func bareList(text string) (*datafile.Table, error) {
	table := &datafile.Table{Header: []string{"rtt"}}
	number, hasNumber := 0, false
	for line := range strings.Lines(text) {
		number++
		line = trim(line)
		if line == "" || line[0] == '#' && !datafile.IsMissing(line) {
			continue
		}
		cell := strings.Trim(strings.TrimRight(line, ",;"), `"`)
		switch {
		case hasNumber:
		case listed.MatchString(cell):
			hasNumber = true
		case cell == "" && line != `""`:
			continue // an empty row above a table
		case !meansLost(cell):
			return nil, errOtherForm
		}
		if len(table.Rows) == mostSamples {
			return nil, errTooMany
		}
		table.Rows = append(table.Rows, datafile.Row{Line: number, Cells: []string{cell}})
	}
	if !hasNumber {
		return nil, errOtherForm
	}
	if countsUp(table.Rows) {
		return nil, errors.New("may be two columns or numbers with decimal commas; put a header above them, such as seq,rtt_ms or rtt_ms")
	}
	return table, nil
}

// countsUp reports whether every row has a comma, and what stands before it rises from row to row.
func countsUp(rows []datafile.Row) bool {
	last := -1.0
	for _, row := range rows {
		before, _, found := strings.Cut(row.Cell(0), ",")
		if !found || decimal(before) <= last {
			return false
		}
		last = decimal(before)
	}
	return len(rows) > 2
}

// restoreEmptyCells puts back the empty lines between the rows of a single
// column, which is how a spreadsheet saves its empty cells.
func (t *Trace) restoreEmptyCells(table *datafile.Table, text string) {
	var rows []datafile.Row
	number, next, adjacent := 0, 0, false
	for line := range strings.Lines(text) {
		if number++; next == len(table.Rows) || len(rows) > mostSamples {
			break
		}
		if number == table.Rows[next].Line {
			adjacent = adjacent || next > 0 && table.Rows[next-1].Line == number-1
			rows, next = append(rows, table.Rows[next]), next+1
		} else if line = trim(line); line == `""` || line == "" && next > 0 {
			rows = append(rows, datafile.Row{Line: number, Cells: []string{line}})
		}
	}
	if !adjacent { // the file is only double-spaced
		rows = slices.DeleteFunc(rows, func(row datafile.Row) bool { return row.Cell(0) == "" })
	}
	if len(rows) > len(table.Rows) {
		t.notef("Each empty line between the round trips counts as a lost probe.")
		for _, row := range rows {
			row.Cells[0] = strings.Trim(row.Cells[0], `"`)
		}
		table.Rows = rows
	}
}
