package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"saucerhunt/internal/datafile"
	"saucerhunt/internal/fileio"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
)

var (
	errTooMany = errors.New("holds or claims more than the limit of two million samples; use a part of it")
	// errOtherForm is a reader's answer to text that is not of its form at all.
	errOtherForm = errors.New("is not ping's output, a table of round-trip times or a Mahimahi trace")
)

var jsonStart = regexp.MustCompile(`^\s*(?:\[\s*)?\{\s*"`)

// Read reads a file in any of the forms. Its errors leave the path for the caller to name.
func Read(path string) (*Trace, error) { return Options{}.Read(path) }

// Parse reads decoded text, whose lines end in \n, and tells its form by its structure.
// The trace has at least one sample, and passes Check unless every probe was lost.
// Text that could be read in two ways is refused.
func Parse(text string) (*Trace, error) { return Options{}.Parse(text) }

// Read reads a file, with options that settle what it leaves open.
func (o Options) Read(path string) (*Trace, error) {
	text, err := fileio.ReadText(path, datafile.SizeLimit)
	if err != nil {
		return nil, err
	}
	return o.Parse(text)
}

// Parse reads decoded text, with options that settle what it leaves open.
func (o Options) Parse(text string) (*Trace, error) {
	o.Prefix = cmp.Or(o.Prefix, "the option ")
	conditions, err := o.conditions()
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("is empty")
	}
	forms := []func(*reader, string) error{(*reader).readMahimahi, (*reader).readTable, (*reader).readPing}
	if jsonStart.MatchString(text) {
		return nil, errors.New("is JSON, which is not read; save the tool's plain output, or a table")
	}
	if (o.Column == "" || isWhole(o.Column)) && startsLikePing(text) {
		forms[1], forms[2] = forms[2], forms[1]
	}
	refusal := errOtherForm
	for _, read := range forms {
		r := reader{Options: o, conditions: conditions, trace: new(Trace)}
		switch err := read(&r, text); {
		case err == nil:
			return r.trace, nil
		case !errors.Is(err, errOtherForm):
			return nil, err
		case errors.Unwrap(err) != nil: // it says more
			refusal = err
		}
	}
	return nil, refusal
}

// A reader builds a trace from one form of text.
type reader struct {
	Options
	conditions []condition
	trace      *Trace
	pace       pace
	runs       int
	// longestGap is the longest jump in the sequence numbers that was read as losses.
	longestGap interval
}

// untimed stands for the time of an interval that has no timestamps.
const untimed time.Duration = math.MinInt64

// A probe is one request, and what became of it.
type probe struct {
	rtt  time.Duration
	seq  int64
	sent stamp
	// marked means that the file calls it a duplicate.
	marked bool
}

// noSeq is the sequence number of a probe that has none.
const noSeq = -1

// put adds a probe to the end of the trace.
func (r *reader) put(p probe) error {
	if len(r.trace.RTTs) == mostSamples {
		return errTooMany
	}
	r.pace.add(len(r.trace.RTTs), p.sent)
	r.trace.RTTs = append(r.trace.RTTs, p.rtt)
	return nil
}

// lose adds n lost probes.
func (r *reader) lose(n int64) error {
	if n > int64(mostSamples-len(r.trace.RTTs)) {
		return errTooMany
	}
	for range n {
		r.trace.RTTs = append(r.trace.RTTs, Lost)
	}
	return nil
}

// finish completes a trace of round trips.
func (r *reader) finish(kind Kind) error {
	if r.runs > 1 {
		r.notef("The file holds %d runs, which are joined end to end.", r.runs)
	}
	t := r.trace
	t.Kind, t.Step = kind, r.pace.step()
	if t.Step <= 0 {
		t.Step = time.Second
		t.Notes = append(t.Notes, StepAssumed)
	}
	if t.Step > longestStep(len(t.RTTs)) {
		return errors.New("has timestamps so far apart that it would last for centuries; check their unit")
	}
	return nil
}

// notef adds a note, once. A file of many runs could earn one for each, so there is a limit.
func (r *reader) notef(format string, args ...any) {
	const most = 12
	if t := r.trace; len(t.Notes) < most {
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
func (r *reader) roundTrip(given reading, line int) (time.Duration, error) {
	if given.bound {
		r.notef("A time given only as a bound counts as half of it: <1 ms is 0.5 ms.")
		given.value /= 2
	}
	micros := math.Round(given.value * float64(given.unit) / float64(time.Microsecond))
	if micros > float64(longestRTT/time.Microsecond) {
		return 0, fmt.Errorf("line %d: the round trip is longer than the limit of an hour; check its unit", line)
	}
	return time.Duration(micros) * time.Microsecond, nil
}

// trim removes spaces, and the byte-order marks that joined files leave inside.
func trim(line string) string { return strings.Trim(line, " \t\r\n\u00A0\uFEFF") }

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func isWhole(text string) bool { return text != "" && strings.TrimFunc(text, isDigit) == "" }

// decimal reads digits with either decimal mark. Too many give +Inf, which callers' limits refuse.
func decimal(digits string) float64 {
	x, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return x
}

// whole keeps a claimed number small enough to add, and large enough to be refused.
func whole(x float64) int64 { return int64(min(x, 1<<53)) }

// shapeOf returns text without its numbers.
func shapeOf(text string) string {
	return strings.Map(func(c rune) rune {
		if isDigit(c) || c == '.' || c == ',' {
			return -1
		}
		return c
	}, text)
}

// quoted makes a file's text safe for a message.
func quoted(text string) string { return strconv.Quote(prose.Clip(text)) }

func quotedList(texts []string) string { return prose.FirstFew(lists.Each(texts, quoted)) }
