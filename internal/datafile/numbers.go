package datafile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"saucerhunt/internal/prose"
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

// A Quantity is what a cell says.
type Quantity struct {
	// Value is NaN if the cell holds no number, and otherwise finite. A percentage is a share, as in a spreadsheet.
	Value float64
	// Unit is what follows the number, in lower case, such as "ms" or "%".
	Unit string
	// Under means that the cell gives only a bound, as <1 does.
	Under bool
}

// Quantities passes each cell of a column to use, and stops at its error. With
// Auto, a value such as 1,234 takes the mark that the column's other values
// show, or else the file's. The notes tell of a mark that the user may not expect.
func (t *Table) Quantities(column int, mark DecimalMark, use func(row int, q Quantity) error) (notes []string, err error) {
	settled := mark
	for row := range t.Len() {
		cell := t.Cell(row, column)
		n := numeralOf(cell)
		if settled == Auto && n.ambiguous() {
			var sure bool
			settled, sure = t.settle(column, cell)
			if settled == Auto {
				return nil, fmt.Errorf("line %d: %q may be %s or %s, and %w",
					t.Line(row), prose.Clip(cell), plain(min(n.point, n.comma)), plain(max(n.point, n.comma)), ErrAmbiguous)
			} else if !sure {
				notes = append(notes, fmt.Sprintf("The values in %q do not show their decimal mark. It is taken to be a %s, so %s on line %d is %s.",
					prose.Clip(t.Header[column]), settled, prose.Clip(cell), t.Line(row), plain(n.with(settled))))
			}
		}
		q := Quantity{n.with(settled), n.unit, n.under}
		if mark == Auto && !n.ambiguous() {
			q.Value = n.with(n.shows())
		}
		if err := use(row, q); err != nil {
			return nil, err
		}
	}
	return notes, nil
}

// Numbers reads a column in one unit. Times in several units are converted to the
// header's, or else to milliseconds. Any other mixture is refused: 45 beside 45% may
// be a share or have lost its sign. A bound is no number.
func (t *Table) Numbers(column int, mark DecimalMark) (numbers Numbers, err error) {
	numbers.Values = make([]float64, t.Len())
	named := HeadingOf(t.Header[column]).Unit
	sizeOf := func(q Quantity) time.Duration {
		if q.Unit == "" {
			return named
		}
		return TimeUnit(q.Unit)
	}
	first, firstRow, mixed := Quantity{}, -1, false
	numbers.Notes, err = t.Quantities(column, mark, func(row int, q Quantity) error {
		if q.Under {
			q.Value = math.NaN()
		}
		numbers.Values[row] = q.Value
		switch {
		case math.IsNaN(q.Value), q.Value == 0: // zero is the same in any unit
		case firstRow < 0:
			first, firstRow = q, row
		case sizeOf(q) != 0 && sizeOf(first) != 0:
			mixed = mixed || sizeOf(q) != sizeOf(first)
		case strings.TrimSuffix(q.Unit, "s") != strings.TrimSuffix(first.Unit, "s") || sizeOf(q) != sizeOf(first):
			return t.mixtureError(column, firstRow, row)
		}
		return nil
	})
	name := prose.Clip(t.Header[column])
	switch {
	case err != nil:
		return Numbers{}, err
	case first.Unit == "%":
		numbers.Notes = append(numbers.Notes, fmt.Sprintf("The percentages in %q are read as shares: 50%% is 0.5.", name))
	case mixed, named != 0 && sizeOf(first) != 0 && sizeOf(first) != named:
		common := cmp.Or(named, time.Millisecond)
		numbers.Notes = append(numbers.Notes, fmt.Sprintf("The times in %q are converted to %s.", name, strings.TrimPrefix(common.String(), "1")))
		_, err = t.Quantities(column, mark, func(row int, q Quantity) error {
			numbers.Values[row] = numbers.Values[row] * float64(sizeOf(q)) / float64(common)
			if math.IsInf(numbers.Values[row], 0) {
				numbers.Values[row] = math.NaN()
			}
			return nil
		})
	}
	return numbers, err
}

func (t *Table) mixtureError(column, row, other int) error {
	if numeralOf(t.Cell(other, column)).unit == "" {
		row, other = other, row
	}
	fault := "has another unit than %q on line %d"
	if numeralOf(t.Cell(row, column)).unit == "" {
		fault = "has no " + prose.Either(strings.HasSuffix(t.Cell(other, column), "%"), "percent sign", "unit") + ", but %q on line %d has"
	}
	return fmt.Errorf("line %d: %q "+fault+"; write the whole column one way",
		t.Line(row), prose.Clip(t.Cell(row, column)), prose.Clip(t.Cell(other, column)), t.Line(other))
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
	if written == Point && t.Delimiter != ';' {
		return Point, t.Delimiter == ','
	}
	return Auto, false
}

// markIn returns the mark that a range of columns shows, which is Auto if they show both.
func (t *Table) markIn(from, to int) (mark DecimalMark, seen bool) {
	mark = Auto
	for row, r := range t.rows {
		for column := from; column < min(to, int(r.cells)); column++ {
			switch shown := numeralOf(t.Cell(row, column)).shows(); {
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
