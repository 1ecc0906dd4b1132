package datafile

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/table"
)

// A DecimalMark is what separates a number's whole part from its fraction.
type DecimalMark string

// The decimal marks. Auto goes by the file.
const (
	Auto  DecimalMark = "auto"
	Point DecimalMark = "point"
	Comma DecimalMark = "comma"
)

// Choices lists the valid marks.
func (DecimalMark) Choices() []string { return []string{string(Auto), string(Point), string(Comma)} }

// ErrAmbiguous is wrapped by the error for a value that only naming the decimal mark can settle.
var ErrAmbiguous = errors.New("the file does not show which")

// Numbers is a column read as numbers.
type Numbers struct {
	// Values has one for each row: NaN if the cell holds no number, and otherwise finite.
	Values []float64
	// Notes tell of readings that the user may not expect.
	Notes []string
}

// Numbers reads a column. A percentage is a share, as in a spreadsheet. With
// Auto, a value such as 1,234 takes the mark that the column's other values
// show, or else the file's.
func (t *Table) Numbers(column int, mark DecimalMark) (Numbers, error) {
	numerals := make([]numeral, len(t.Rows))
	for i, row := range t.Rows {
		numerals[i] = numeralOf(row.Cell(column))
	}
	numbers := Numbers{Values: make([]float64, len(numerals))}
	switch percent, err := t.inPercent(column, numerals); {
	case err != nil:
		return Numbers{}, err
	case percent:
		numbers.Notes = append(numbers.Notes, fmt.Sprintf("The percentages in %q are read as shares: 50%% is 0.5.", table.Label(t.Header[column])))
	}

	settled := mark
	for i, n := range numerals {
		if settled == Auto && n.ambiguous() {
			var sure bool
			row := t.Rows[i]
			if settled, sure = t.settle(column, row.Cell(column)); settled == Auto {
				return Numbers{}, fmt.Errorf("line %d: %q may be %s or %s, and %w",
					row.Line, prose.Clip(row.Cell(column)), plain(min(n.point, n.comma)), plain(max(n.point, n.comma)), ErrAmbiguous)
			} else if !sure {
				numbers.Notes = append(numbers.Notes, fmt.Sprintf("The values in %q do not show their decimal mark. It is taken to be a %s, so %s on line %d is %s.",
					table.Label(t.Header[column]), settled, table.Label(row.Cell(column)), row.Line, plain(n.with(settled))))
			}
		}
		if mark == Auto && !n.ambiguous() {
			numbers.Values[i] = n.with(n.shows())
		} else {
			numbers.Values[i] = n.with(settled)
		}
	}
	return numbers, nil
}

// inPercent refuses a column that mixes 45% with 45, which may be a share or have lost its sign.
func (t *Table) inPercent(column int, numerals []numeral) (bool, error) {
	with, without := -1, -1
	for i, n := range numerals {
		switch {
		case !n.valid():
		case n.percent && with < 0:
			with = i
		case !n.percent && without < 0 && n.with(n.shows()) != 0:
			without = i
		}
	}
	if with >= 0 && without >= 0 {
		bare, signed := t.Rows[without], t.Rows[with]
		return false, fmt.Errorf("line %d: %q has no percent sign, but %q on line %d has; write the whole column one way",
			bare.Line, prose.Clip(bare.Cell(column)), prose.Clip(signed.Cell(column)), signed.Line)
	}
	return with >= 0, nil
}

// settle returns the mark for a column's ambiguous value, or Auto if nothing
// shows it. A mark that is likely but not sure deserves a note.
func (t *Table) settle(column int, value string) (mark DecimalMark, sure bool) {
	if mark, seen := t.markIn(column, column+1); seen {
		return mark, true
	}
	written := Comma
	if strings.Contains(value, ".") {
		written = Point
	}
	if mark, seen := t.markIn(0, math.MaxInt); seen {
		return mark, mark == written
	}
	// Semicolons are what spreadsheets use where 1.234 is over a thousand.
	if written == Point && t.delimiter != ';' {
		return Point, t.delimiter == ','
	}
	return Auto, false
}

// markIn returns the mark that a range of columns shows, which is Auto if they show both.
func (t *Table) markIn(from, to int) (mark DecimalMark, seen bool) {
	mark = Auto
	for _, row := range t.Rows {
		for column := from; column < min(to, len(row.Cells)); column++ {
			switch shown := numeralOf(row.Cells[column]).shows(); {
			case shown == Auto:
			case seen && shown != mark:
				return Auto, true
			default:
				mark, seen = shown, true
			}
		}
	}
	return mark, seen
}

func plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
