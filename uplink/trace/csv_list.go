package trace

import (
	"fmt"
	"regexp"
	"strings"

	"saucerhunt/internal/datafile"
)

var listed = regexp.MustCompile(`^<? ?[-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?(?: ?[mµμun]?s)?$`)

func listedCell(line string) string { return strings.Trim(strings.TrimRight(line, ",;\t "), `"`) }

func isComment(line string) bool {
	return strings.HasPrefix(line, "#") && !datafile.IsMissing(line) || strings.HasPrefix(line, "```")
}

// isList reports whether text starts with a round trip, after any losses.
func isList(text string) bool {
	for line := range strings.Lines(text) {
		line = trim(line)
		if cell := listedCell(line); !isComment(line) && !meansLost(cell) {
			return listed.MatchString(cell)
		}
	}
	return false
}

// readList makes a table of the lines below a header, which is on line 0 if there is none.
// An empty line between values is an empty cell, as a spreadsheet saves it, unless every other line is empty.
func (r *reader) readList(text, name string, headerLine int) (*datafile.Table, error) {
	table := &datafile.Table{Header: []string{name}, HeaderLine: headerLine, Delimiter: '\t'}
	lines := min(strings.Count(text, "\n")+1, mostSamples)
	table.Grow(lines, lines, len(text))
	number, blanks, doubleSpaced, gaps := 0, 0, true, false
	for line := range strings.Lines(text) {
		number, line = number+1, trim(line)
		cell := listedCell(line)
		switch {
		case number <= headerLine, isComment(line), name != "" && cell == name:
			continue
		case cell == "" && line != `""`:
			blanks++
			continue
		case table.Len() == 0:
			blanks = 0
		case blanks == 0:
			doubleSpaced = false
		}
		if table.Len()+blanks >= mostSamples {
			return nil, errTooMany
		}
		for ; blanks > 0; blanks-- {
			table.Append(number - blanks)
			gaps = true
		}
		table.Append(number, cell)
	}
	if gaps && doubleSpaced {
		table.Keep(func(row int) bool { return table.Cell(row, 0) != "" })
	} else if gaps {
		r.notef("Each empty line between the round trips counts as a lost probe.")
	}
	if headerLine == 0 && r.Unit == "" && mayBePairs(table) {
		return nil, fmt.Errorf("may be two columns or numbers with decimal commas; for columns set %scolumn to 2, and for decimal commas give the unit with %[1]sunit", r.Prefix)
	}
	return table, nil
}

// mayBePairs reports whether the rows have commas, and what stands before them nearly always rises, or falls.
func mayBePairs(list *datafile.Table) bool {
	var firsts []float64
	for row := range min(list.Len(), sampleRows) {
		before, _, found := strings.Cut(list.Cell(row, 0), ",")
		if !found && !meansLost(before) {
			return false
		}
		firsts = append(firsts, decimal(before))
	}
	return strings.Contains(list.Cell(0, 0), ",") && len(firsts) > 1 && 5*trendOf(firsts).along >= 4*(len(firsts)-1)
}
