package trace

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"saucerhunt/internal/datafile"
	"saucerhunt/internal/textfile"
)

var (
	errTooMany = errors.New("holds or claims more than the limit of two million samples; use a part of it")
	// errOtherForm is a reader's answer to text that is not of its form at all.
	errOtherForm = errors.New("is not ping's output, a table of round-trip times or a Mahimahi trace")
)

// Read reads a file in any of the forms. Its errors leave the path for the caller to name.
func Read(path string) (*Trace, error) {
	text, err := textfile.Read(path, datafile.SizeLimit)
	if err != nil {
		return nil, err
	}
	return Parse(text)
}

// Parse reads decoded text, whose lines end in \n, and tells its form by its structure.
// The trace has at least one sample, and passes Check unless every probe was lost.
func Parse(text string) (*Trace, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("is empty")
	}
	for _, parse := range []func(string) (*Trace, error){parseMahimahi, parsePing} {
		if t, err := parse(text); !errors.Is(err, errOtherForm) {
			return t, err
		}
	}
	return parseCSV(text)
}

// notef adds a note, once. A file of many runs could earn one for each, so there is a limit.
func (t *Trace) notef(format string, args ...any) {
	const most = 12
	if len(t.Notes) < most {
		if note := fmt.Sprintf(format, args...); !slices.Contains(t.Notes, note) {
			t.Notes = append(t.Notes, note)
		}
	}
}

// A reading is a round trip as a file gives it.
type reading struct {
	value float64
	unit  time.Duration
	// bound means that the round trip was under the value, as in <1ms.
	bound bool
}

// roundTrip rounds a reading, which must not be negative, to microseconds.
func (t *Trace) roundTrip(r reading, line int) (time.Duration, error) {
	if r.bound {
		t.notef("A time given only as a bound counts as half of it: <1 ms is 0.5 ms.")
		r.value /= 2
	}
	micros := math.Round(r.value * float64(r.unit) / float64(time.Microsecond))
	if micros > float64(longestRTT/time.Microsecond) {
		return 0, fmt.Errorf("line %d: the round trip is longer than the limit of an hour; check its unit", line)
	}
	return time.Duration(micros) * time.Microsecond, nil
}

// lose adds n lost probes.
func (t *Trace) lose(n int) error {
	if n > mostSamples-len(t.RTTs) {
		return errTooMany
	}
	for range n {
		t.RTTs = append(t.RTTs, Lost)
	}
	return nil
}

// trim removes spaces, and the byte-order marks that joined files leave inside.
func trim(line string) string { return strings.Trim(line, " \t\r\n\u00A0\uFEFF") }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWhole(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
