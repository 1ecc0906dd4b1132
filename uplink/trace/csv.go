package trace

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"saucerhunt/internal/datafile"
	"saucerhunt/internal/prose"
)

var (
	lossWord  = regexp.MustCompile(`(?i)^(?:(?:request )?timed?[ _-]?out\.?|lost|loss|drop(?:ped)?|fail(?:ed)?|no (?:reply|answer|response)|.*unreachable\.?)$`)
	totalWord = regexp.MustCompile(`(?i)^(?:total|sum|mean|average|avg|median|min|minimum|max|maximum):?$`)
	// A cell may carry a bound's sign and a unit of its own.
	dressed = regexp.MustCompile(`^(<?) ?([-+]?[\d.,]+)[ \x{A0}]?(\pL*)$`)
)

// parseCSV reads a bare list of round trips, or a table with a column of them.
func parseCSV(text string) (*Trace, error) {
	t := &Trace{Kind: CSV}
	table, err := bareList(text)
	if errors.Is(err, errOtherForm) {
		if table, err = datafile.Parse(text, "rtt", "rtt_ms", "latency", "latency_ms", "ping", "ping_ms"); err != nil {
			return nil, fmt.Errorf("%w: it has no reply from ping, and as a table it %w", errOtherForm, asPredicate(err))
		}
	}
	if err != nil {
		return nil, err
	}
	column, err := t.roundTripColumn(table)
	if err != nil {
		return nil, err
	}
	if len(table.Header) == 1 {
		t.restoreEmptyCells(table, text)
	} else {
		t.dropRemarks(table)
	}
	rtts, err := t.roundTrips(table, column)
	if err != nil {
		return nil, err
	}
	var pace pace
	stamps, gaps := stampsOf(table, column), gapsOf(table)
	for i, rtt := range rtts {
		if gaps[i] > 0 {
			t.notef("The gaps in the sequence numbers count as lost probes.")
		}
		if err := t.lose(gaps[i] + 1); err != nil {
			return nil, err
		}
		t.RTTs[len(t.RTTs)-1] = rtt
		pace.add(len(t.RTTs), stamps[i])
	}
	t.setStep(pace)
	return t, nil
}

// asPredicate lets an error that starts with its line follow "it".
func asPredicate(err error) error {
	if strings.HasPrefix(err.Error(), "line ") {
		return fmt.Errorf("fails at %w", err)
	}
	return err
}

// dropRemarks removes totals, and words alone in a column of figures, which would pass for a loss.
func (t *Trace) dropRemarks(table *datafile.Table) {
	hasDigit := func(cell string) bool { return strings.ContainsAny(cell, "0123456789") }
	first := table.Rows[0]
	table.Rows = slices.DeleteFunc(table.Rows, func(row datafile.Row) bool {
		cell := row.Cell(0)
		remark := row.Line != first.Line && !hasDigit(cell) &&
			(totalWord.MatchString(cell) || len(row.Cells) == 1 && hasDigit(first.Cell(0)) && !meansLost(cell))
		if remark {
			t.notef("Line %d is a total or a remark, and is left out.", row.Line)
		}
		return remark
	})
}

func meansLost(cell string) bool {
	return datafile.IsMissing(cell) || cell == "*" || strings.EqualFold(cell, "inf") || lossWord.MatchString(cell)
}

// roundTrips reads a column. Any word that does not mean a loss is refused.
func (t *Trace) roundTrips(table *datafile.Table, column int) ([]time.Duration, error) {
	readings := make([]reading, len(table.Rows))
	for i, row := range table.Rows {
		if m := dressed.FindStringSubmatch(row.Cell(column)); m != nil && (m[3] == "" || unitNamed(m[3]) != 0) {
			readings[i], row.Cells[column] = reading{unit: unitNamed(m[3]), bound: m[1] != ""}, m[2]
		}
	}
	values, err := t.numbers(table, column)
	if err != nil {
		return nil, err
	}
	rtts, unit := make([]time.Duration, len(values)), headingOf(table.Header[column]).unit()
	for i, row := range table.Rows {
		r, cell := readings[i], row.Cell(column)
		switch r.value = values[i]; {
		case math.IsNaN(r.value) && !meansLost(cell), strings.HasSuffix(cell, "%"):
			return nil, fmt.Errorf("line %d: %q is not a round-trip time; write a number, or timeout for a lost probe", row.Line, prose.Clip(cell))
		// PowerShell gives a lost probe a time of 0, and the truth in another column.
		case math.IsNaN(r.value), r.value < 0, r.value == 0 && slices.ContainsFunc(row.Cells, lossWord.MatchString):
			rtts[i] = Lost
			continue
		case r.unit != 0:
		case unit != 0:
			r.unit = unit
		default:
			r.unit = time.Millisecond
			t.notef("The round trips have no unit, so they are read as milliseconds. A header such as rtt_s or rtt_us gives another.")
		}
		if rtts[i], err = t.roundTrip(r, row.Line); err != nil {
			return nil, err
		}
	}
	return rtts, nil
}

// numbers settles a column whose every value is like 28,042 in favour of the
// decimal mark, since a link is seldom slower than a second throughout.
func (t *Trace) numbers(table *datafile.Table, column int) ([]float64, error) {
	mark := datafile.Auto
	for sign, meaning := range map[string]datafile.DecimalMark{".": datafile.Point, ",": datafile.Comma} {
		without := func(row datafile.Row) bool {
			cell := row.Cell(column)
			return !meansLost(cell) && !strings.HasPrefix(cell, "-") && strings.Map(withoutDigits, cell) != sign
		}
		if !slices.ContainsFunc(table.Rows, without) {
			mark = meaning
		}
	}
	numbers, err := table.Numbers(column, mark)
	if errors.Is(err, datafile.ErrAmbiguous) {
		return nil, fmt.Errorf("%w; write the numbers with a decimal point and no thousands separator", err)
	}
	if mark != datafile.Auto {
		if _, doubt := table.Numbers(column, datafile.Auto); doubt != nil {
			t.notef("The %s in every round trip is taken to be a decimal mark.", mark)
		}
	}
	t.Notes = append(t.Notes, numbers.Notes...)
	return numbers.Values, err
}

func withoutDigits(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}
