package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"saucerhunt/internal/datafile"
)

// readOtherColumns puts the rows' round trips in the order of their numbers or times, and finds the step.
func (s *sheet) readOtherColumns() error {
	s.probes = make([]probe, s.Len())
	for row, rtt := range s.trace.RTTs {
		s.probes[row] = probe{rtt: rtt, seq: noSeq}
	}
	numbered, err := s.readNumbers()
	if err = cmp.Or(err, s.readStamps()); err != nil {
		return err
	}
	if numbered {
		s.seqName = s.nameOf(s.seq)
	}
	s.Table, s.trace.RTTs = nil, s.trace.RTTs[:0] // the table's memory is needed for what follows
	s.pace.within = make([]interval, 0, len(s.probes))
	numbered = numbered && !isLoop(s.probes)
	rises, falls := directionOf(s.probes, numbered)
	shuffled := min(rises, falls) > 2 && 2*min(rises, falls) > max(rises, falls)
	if falls > rises && !shuffled {
		slices.Reverse(s.probes)
		s.notef("The rows run from the newest to the oldest, so they are read from the bottom up.")
	}
	switch {
	case numbered:
		return s.addRows(shuffled)
	case shuffled:
		return errors.New("has rows that are not in order of time; sort them by it")
	}
	for _, p := range s.probes {
		if err := s.put(p); err != nil {
			return err
		}
	}
	return nil
}

// addRows adds probes that have sequence numbers. Rows that were sorted by something else are put back.
func (s *sheet) addRows(shuffled bool) error {
	if shuffled {
		sorted := slices.SortedFunc(slices.Values(s.probes), func(a, b probe) int { return cmp.Compare(a.seq, b.seq) })
		if len(slices.CompactFunc(sorted, func(a, b probe) bool { return a.seq == b.seq })) == len(s.probes) {
			s.probes = sorted
		}
	}
	if err := s.checkNumbers(); err != nil {
		return err
	}
	_, err := s.addNumbered(s.probes, frame{})
	if err == nil && !s.gapsAreLosses {
		err = s.checkLongestGap()
	}
	s.runs++
	if len(s.trace.RTTs)+s.trace.Duplicates > len(s.probes) {
		s.notef("The gaps in the sequence numbers count as lost probes.")
	}
	return err
}

// checkNumbers refuses numbers that do not count one link's probes.
func (s *sheet) checkNumbers() error {
	const fewestToTell = 6
	byOnes := len(s.probes) < fewestToTell
	for i := 1; i < len(s.probes) && !byOnes; i++ {
		byOnes = s.probes[i].seq-s.probes[i-1].seq == 1 || s.probes[i].seq == noSeq
	}
	if !byOnes && !s.gapsAreLosses {
		return s.gapsError(s.seqName, "never go up by one")
	}
	unlike := 0
	for i := 1; i < len(s.probes); i++ {
		if before, this := s.probes[i-1], s.probes[i]; this.seq == before.seq && this.rtt != before.rtt && this.rtt != Lost && before.rtt != Lost {
			unlike++
		}
	}
	if unlike > 2 && 3*unlike > len(s.probes) {
		return fmt.Errorf("has several round trips for most sequence numbers, as several links would; choose one with %swhere, or rename the column of numbers", s.Prefix)
	}
	return nil
}

// checkLongestGap refuses a long gap in the numbers, unless the clock shows that its probes had time to be sent.
// With no clock, a gap is long if it outnumbers the rows.
func (s *sheet) checkLongestGap() error {
	const fewest = 100
	if gap := s.longestGap; gap.probes > fewest {
		timed := gap.passed != untimed
		if timed && gap.each() < s.pace.step()/2 || !timed && gap.probes > int64(len(s.probes)) {
			return s.gapsError(s.seqName, fmt.Sprintf("jump by %d", gap.probes))
		}
	}
	return nil
}

// directionOf counts how often the numbers, or else the times, rise and fall from one probe to the next.
func directionOf(probes []probe, numbered bool) (rises, falls int) {
	for i := 1; i < len(probes); i++ {
		before, this := probes[i-1], probes[i]
		passed, _ := this.sent.since(before.sent)
		change := int64(passed)
		if numbered && before.seq != noSeq && this.seq != noSeq {
			change = int64(int16(this.seq - before.seq)) // which is right across a wrap
		}
		if change > 0 {
			rises++
		} else if change < 0 {
			falls++
		}
	}
	return rises, falls
}

// readNumbers gives the probes their sequence numbers, and reports whether they have any.
func (s *sheet) readNumbers() (numbered bool, err error) {
	if s.seq < 0 || len(s.firstValues(s.seq)) == 0 && !strings.Contains(s.Cell(0, s.seq), "/") {
		return false, nil
	}
	for row := range s.probes {
		cell, p := s.Cell(row, s.seq), &s.probes[row]
		digits, _, _ := strings.Cut(strings.TrimSuffix(cell, ".0"), "/") // as pandas and Wireshark write them
		if len(digits) > len(",000") && strings.ContainsAny(digits[len(digits)-4:][:1], ",.") {
			digits = digits[:len(digits)-4] + digits[len(digits)-3:]
		}
		switch {
		case isWhole(digits):
			p.seq, numbered = whole(decimal(digits)), true
		case p.rtt != Lost:
			return false, fmt.Errorf("line %d: a reply has %s in %s, which is no sequence number; correct it, or rename the column",
				s.Line(row), quoted(cell), quoted(s.Header[s.seq]))
		}
	}
	return numbered, nil
}

var stampLike = regexp.MustCompile(`^\[?(?:[\pL.,]+ +){0,3}(?:\d{1,4}[-/. ](?:\d\d?|\pL{3,9})[-/. ]\d{1,4}|\d\d?,?(?: \d{4},?)?)?(?:(?:^|[ T_,]+)\d\d?:\d\d[\d:.,+ Z\x{202F}-]*(?:[A-Z]{2,5}|[ap]m)?(?: ?[+-]?[\d:]{4,5})?)?\]?$`)

// isStamp reports whether a cell holds a date or a time of day, and nothing else.
func isStamp(cell string) bool {
	return stampOf(cell).kind != noStamp && (stampLike.MatchString(cell) || packed.MatchString(cell))
}

func namesClock(h datafile.Heading) bool {
	return h.Has("time", "timestamp", "datetime", "date", "t", "ts", "elapsed", "epoch", "unix", "unixtime") ||
		len(h.Words) == 0 && h.Unit != 0 || h.Has("sent", "send", "tx", "start") && (h.Unit != 0 || h.Has("at"))
}

// readStamps gives the probes their times: from a time of day, with the date beside it if that
// has its own column; or else from a column of numbers named like a clock; or else from a date.
func (s *sheet) readStamps() error {
	clock, date, count := -1, -1, -1
	for column, h := range slices.Backward(s.headings) {
		named := namesClock(h)
		switch first := s.firstCell(column); {
		case column == s.rtt, column == s.seq:
		case packed.MatchString(first), strings.Contains(first, ":") && (isStamp(first) || named && stampOf(first).kind != noStamp):
			clock = column
		case isStamp(first):
			date = column
		case (named || s.HeaderLine == 0 && decimal(first) > 1e9) && trendOf(s.firstValues(column)).isOneWay():
			count = column
		}
	}
	switch {
	case clock >= 0 && (count < 0 || s.headings[count].Unit == 0 || stampOf(s.firstCell(clock)).fine):
		if stampOf(s.firstCell(clock)).kind == counted {
			date = -1
		}
		for row := range s.probes {
			text := s.Cell(row, clock)
			if date >= 0 && text != "" {
				text = s.Cell(row, date) + " " + text
			}
			s.probes[row].sent = stampOf(text)
		}
	case count >= 0:
		return s.readCounts(count)
	case date >= 0 && s.Len() > 1 && len(s.valuesIn(date)) == min(s.Len(), mostValues):
		for row := range s.probes {
			s.probes[row].sent = stampOf(s.Cell(row, date))
		}
	}
	return nil
}

func (s *sheet) firstCell(column int) string {
	for row := range min(s.Len(), sampleRows) {
		if cell := s.Cell(row, column); !datafile.IsMissing(cell) {
			return cell
		}
	}
	return ""
}

// readCounts takes the times from a column of numbers.
func (s *sheet) readCounts(column int) error {
	values := s.firstValues(column)
	first := slices.Min(values)
	each := usualStep(values)
	// As seconds, so slow a rise would be too short a step for any ping.
	const year2000, year2100, slowestRise = 36526, 73051, 0.01
	const unixTime, longestSure, halfMinute = 1e8, 10, 30
	h := s.headings[column]
	unit := h.Unit
	switch {
	case unit != 0:
	case h.Has("min", "mins", "minute", "minutes"):
		unit = time.Minute
	case h.Has("h", "hr", "hrs", "hour", "hours"):
		unit = time.Hour
	case first >= year2000 && first < year2100 && each < slowestRise:
		unit = day // a spreadsheet's dates
	case first >= unixTime, each <= longestSure, math.Abs(math.Remainder(each, halfMinute)) < each/100, strings.HasSuffix(s.firstCell(column), "s"):
		unit = unixUnit(first)
	default:
		return fmt.Errorf("the times in %s have no unit, and may be seconds or milliseconds; rename the column time_s or time_ms", quoted(s.Header[column]))
	}
	use := func(row int, q datafile.Quantity) error {
		s.probes[row].sent = stampAt(q.Value, cmp.Or(datafile.TimeUnit(q.Unit), unit))
		if sent := &s.probes[row].sent; unit == day {
			sent.at = sent.at.Round(time.Millisecond) // which is all that a spreadsheet keeps
		}
		return nil
	}
	// The column was measured with either sign as the decimal mark, so it is read that way too.
	mark := datafile.Point
	for row := range min(s.Len(), sampleRows) {
		if strings.Contains(s.Cell(row, column), ",") {
			mark = datafile.Comma
		}
	}
	if unit < time.Second {
		mark = datafile.Auto
	}
	_, err := s.Quantities(column, mark, use)
	return err
}

// usualStep is the median of the changes from one value to the next, of which there must be one.
func usualStep(values []float64) float64 {
	var steps []float64
	for i := 1; i < len(values); i++ {
		if values[i] != values[i-1] {
			steps = append(steps, math.Abs(values[i]-values[i-1]))
		}
	}
	slices.Sort(steps)
	return steps[(len(steps)-1)/2]
}
