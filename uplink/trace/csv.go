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
	"saucerhunt/internal/lists"
)

// A sheet is a list or a table that is being read as round trips.
type sheet struct {
	*reader
	*datafile.Table
	headings []datafile.Heading
	// rtt is the column of round trips, and seq that of sequence numbers or -1.
	rtt, seq int
	seqName  string
	// kinds says which columns are statuses.
	kinds []statusKind
	// gapsAreLosses means that the user says so of the sequence numbers.
	gapsAreLosses bool
	// ignored has the columns that tell nothing of links, losses or sequence.
	ignored map[int]bool
	// unitless means that nothing gives the unit of some round trips.
	unitless bool
	// probes has one for each row.
	probes []probe
}

// readTable reads a bare list of round trips, or a table with a column of them.
func (r *reader) readTable(text string) (err error) {
	s := &sheet{reader: r, seq: -1, ignored: map[int]bool{}}
	if s.Table, err = r.parseTable(text); err != nil {
		return err
	}
	s.headings = lists.Each(s.Header, datafile.HeadingOf)
	if err := s.findRoundTrips(); err != nil {
		return err
	}
	s.dropCutRow(text)
	for column := range s.headings {
		s.kinds = append(s.kinds, s.statusKindOf(column))
	}
	for _, step := range []func() error{
		s.dropRemarks, s.keepWanted, s.findNumbers, s.checkNamedLinks,
		s.readRoundTrips, s.markFailures, s.checkReceived, s.checkLabels, s.checkFillers, s.checkMilliseconds,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	if len(s.Header) > 1 {
		if err := s.readOtherColumns(); err != nil {
			return err
		}
	}
	return r.finish(CSV)
}

// spacedRows matches text with no delimiter, in which two lines running end in two cells of figures.
var spacedRows = regexp.MustCompile(`\A[^,;|\t]*(?:(?m:^)[^,;|\t\n]*\d +\d+(?:\.\d+)? *\n){2}`)

func (r *reader) parseTable(text string) (*datafile.Table, error) {
	if isList(text) && (r.Column == "" || !strings.Contains(text, ",")) {
		if err := r.refuseUnless("a list with no columns", "unit", "where"); err != nil {
			return nil, err
		}
		return r.readList(text, "", 0)
	}
	if spacedRows.MatchString(text[:min(len(text), 4096)]) {
		return nil, notPingError{errors.New("has spaces between its columns; put commas or tabs there")}
	}
	expected := []string{"rtt", "rtt_ms", "latency", "latency_ms", "ping", "ping_ms", r.Column}
	for _, c := range r.conditions {
		expected = append(expected, c.column)
	}
	table, err := datafile.Parse(text, expected...)
	if errors.Is(err, datafile.ErrNoHeader) || err == nil && r.isRow(table.Header) {
		table, err = datafile.ParseHeadless(text)
	}
	switch {
	case err != nil && strings.HasPrefix(err.Error(), "line "):
		return nil, notPingError{err}
	case err != nil:
		return nil, fmt.Errorf("%w: it has no reply from ping, and as a table it %s", errOtherForm, err.Error())
	case len(table.Header) == 1 && table.HeaderLine > 0:
		return r.readList(text, table.Header[0], table.HeaderLine)
	}
	return table, nil
}

// isRow reports whether what passed for a header is a row of a table that has none.
// That may be a lost probe's, which has no number, or any row if it was not split.
func (r *reader) isRow(header []string) bool {
	if len(header) == 1 {
		header = strings.FieldsFunc(header[0], func(c rune) bool { return strings.ContainsRune(",;|\t", c) })
		if len(header) > 1 && slices.ContainsFunc(header, listed.MatchString) {
			return true
		}
	}
	column, err := strconv.Atoi(r.Column)
	return len(header) > 1 && slices.ContainsFunc(header, isStamp) || err == nil && 1 <= column && column <= len(header) && outcomeOf(header[column-1]) == unanswered
}

// A notPingError is why a table is refused. It gives way to a reading of the text as a ping log.
type notPingError struct{ error }

func (notPingError) Unwrap() error { return errOtherForm }

// readRoundTrips puts a round trip for each row in the trace. Any word that does not mean a loss is refused.
func (s *sheet) readRoundTrips() error {
	unit, err := s.unit()
	if err != nil {
		return err
	}
	rtts := make([]time.Duration, s.Len())
	notes, err := s.Quantities(s.rtt, s.decimalMark(unit), func(row int, q datafile.Quantity) (err error) {
		own, cell := datafile.TimeUnit(q.Unit), s.Cell(row, s.rtt)
		switch {
		case math.IsNaN(q.Value) && meansLost(cell), q.Value < 0:
			rtts[row] = Lost
		case math.IsNaN(q.Value), own == 0 && q.Unit != "":
			err = fmt.Errorf("line %d: %s is not a round-trip time; write a number, or timeout for a lost probe", s.Line(row), quoted(cell))
		case own != 0 && s.Unit != "" && own != unit:
			err = fmt.Errorf("line %d: %s has its own unit, which is not that of %sunit; leave that out", s.Line(row), quoted(cell), s.Prefix)
		default:
			s.unitless = s.unitless || own == 0 && unit == 0
			rtts[row], err = s.roundTrip(reading{q.Value, cmp.Or(own, unit, time.Millisecond), q.Under}, s.Line(row))
		}
		return err
	})
	if errors.Is(err, datafile.ErrAmbiguous) {
		return fmt.Errorf("%w; write the numbers with a decimal point and no thousands separator", err)
	}
	s.trace.RTTs = rtts
	for _, note := range notes {
		s.notef("%s", note)
	}
	return err
}

// unit is 0 if neither the user nor the header gives one.
func (s *sheet) unit() (time.Duration, error) {
	h := s.headings[s.rtt]
	isRegion := func(other datafile.Heading) bool { return other.Has("eu", "uk", "europe", "asia") }
	if s.Unit == "" && h.Unit == time.Microsecond && strings.HasSuffix(strings.ToLower(s.Header[s.rtt]), "us") && slices.ContainsFunc(s.headings, isRegion) {
		return 0, fmt.Errorf("the end of %s may be a unit or a country; give the unit with %sunit", quoted(s.Header[s.rtt]), s.Prefix)
	}
	return cmp.Or(s.Unit.duration(), h.Unit), nil
}

// checkMilliseconds refuses round trips with no unit that would be more usual in another.
func (s *sheet) checkMilliseconds() error {
	if !s.unitless {
		return nil
	}
	const shortest, longest = time.Millisecond, 10 * time.Second
	var timed, short, long int
	for row, rtt := range s.trace.RTTs {
		if cell := s.Cell(row, s.rtt); rtt == Lost || strings.HasPrefix(cell, "<") || strings.Trim(cell, "0.,") == "" {
			continue
		}
		timed++
		if rtt < shortest {
			short++
		} else if rtt >= longest {
			long++
		}
	}
	const advice = "has round trips with no unit, and most are %s; give the unit with %sunit: s, ms or us"
	switch {
	case short > 0 && 2*short >= timed:
		return fmt.Errorf(advice, "under 1, as seconds would be", s.Prefix)
	case 2*long > timed:
		return fmt.Errorf(advice, "over 10,000, as microseconds would be", s.Prefix)
	}
	s.notef("The round trips have no unit, so they are read as milliseconds. A header such as rtt_s or rtt_us gives another.")
	return nil
}

// decimalMark settles a column whose every value is like 28,042, where thousands
// would make every round trip take seconds, and some more than ten.
func (s *sheet) decimalMark(unit time.Duration) datafile.DecimalMark {
	sign, large := "", false
	for row := range s.Len() {
		cell := s.Cell(row, s.rtt)
		if strings.HasPrefix(cell, "-") || !strings.ContainsFunc(cell, isDigit) {
			continue
		}
		rest := strings.TrimLeftFunc(cell, isDigit)
		if len(rest) < len(",000") || !isWhole(rest[1:4]) || sign != "" && rest[:1] != sign || strings.ContainsAny(rest[4:], "0123456789") {
			return datafile.Auto
		}
		sign, large = rest[:1], large || len(cell)-len(rest) > 1
	}
	switch {
	case unit != 0 && unit < time.Millisecond:
	case sign == "." && (large || s.Delimiter == '\t'):
		return datafile.Point
	case sign == "," && (large || s.Delimiter == ';' || unit == time.Second):
		s.notef("The comma in every round trip is taken to be a decimal mark.")
		return datafile.Comma
	}
	return datafile.Auto
}
