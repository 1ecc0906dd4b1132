package trace

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"saucerhunt/internal/datafile"
)

// markDeclared makes losses of the rows that the user calls lost. A round trip above 0 stands for longer ones too.
func (s *sheet) markDeclared() {
	for _, c := range s.conditions {
		value, declared := strings.CutSuffix(c.value, lostSuffix)
		if !declared || value == anyValue {
			continue
		}
		column, _ := s.columnCalled(c.column) // keepWanted has found it
		timeout := never
		for row, rtt := range s.trace.RTTs {
			if column == s.rtt && rtt > 0 && s.has(row, column, value) {
				timeout = rtt
			}
		}
		s.markLost(column, func(row int) bool { return s.trace.RTTs[row] >= timeout || s.has(row, column, value) })
	}
}

// markFailures makes a loss of each row that the user or another column calls one.
func (s *sheet) markFailures() error {
	s.markDeclared()
	for column, h := range s.others {
		if namesOtherTest(h) || s.kinds[column] == ofLoss && s.isRunningCount(column) {
			continue
		}
		outcome := s.outcomesIn(column)
		for row, rtt := range s.trace.RTTs {
			if cell := s.Cell(row, column); rtt != Lost && outcome(cell) == unknown {
				return s.statusError(row, column)
			}
		}
		s.markLost(column, func(row int) bool {
			cell := s.Cell(row, column)
			return outcome(cell) == unanswered || s.trace.RTTs[row] == 0 && lossWord.MatchString(cell)
		})
	}
	return nil
}

// namesOtherTest reports whether a column is about something else that the same tool measured.
func namesOtherTest(h datafile.Heading) bool { return h.Has("dns", "http", "download", "upload") }

// isRunningCount reports whether a column of losses is a count or a share so far: it rises only at rows
// that are lost already, and is above 0 at a reply after them.
func (s *sheet) isRunningCount(column int) bool {
	before, carried := 0.0, false
	for row, rtt := range s.trace.RTTs {
		count := decimal(strings.TrimSuffix(s.Cell(row, column), "%"))
		if rtt != Lost && count > before {
			return false
		}
		before, carried = count, carried || rtt != Lost && count > 0
	}
	return carried
}

func (s *sheet) markLost(column int, lost func(row int) bool) {
	marked := false
	for row, rtt := range s.trace.RTTs {
		if rtt != Lost && lost(row) {
			s.trace.RTTs[row], marked = Lost, true
		}
	}
	if marked {
		s.notef("The column %s marks some probes as lost, and their times are not used.", quoted(s.nameOf(column)))
	}
}

// never is longer than any round trip.
const never = longestRTT + 1

// timeoutIn returns the time from which round trips look like a tool's time-out, or never: the longest
// times, if they are within 2% and well above the rest. They are likely to be one if they repeat or are round.
func timeoutIn(rtts []time.Duration) (timeout time.Duration, likely bool) {
	const shortest, usual = 200 * time.Millisecond, 950 * time.Millisecond // which allows for 999 ms
	longest := slices.Max(rtts)
	timeout, count, rest := longest, 0, time.Duration(0)
	for _, rtt := range rtts {
		if rtt >= longest-longest/50 {
			timeout, count = min(timeout, rtt), count+1
		} else {
			rest = max(rest, rtt)
		}
	}
	if timeout < shortest || rest == 0 || rest > timeout-timeout/10 {
		return never, false
	}
	if timeout == longest { // the very same time
		ms := longest.Milliseconds()
		whole := longest%time.Millisecond == 0
		round := whole && (ms%1000 == 0 || strings.Trim(strconv.FormatInt(ms, 10), "9") == "" || ms == math.MaxUint16)
		return timeout, round || count > 1 && (timeout >= usual || whole && ms%100 == 0)
	}
	return timeout, count > 2 && timeout >= usual
}

// mayRoundToZero reports whether a link is so fast, for the precision of its times, that a reply may take 0.
func mayRoundToZero(rtts []time.Duration) bool {
	least, precision := never, time.Millisecond
	for _, rtt := range rtts {
		if rtt > 0 {
			least = min(least, rtt)
			for rtt%precision != 0 {
				precision /= 10
			}
		}
	}
	return least == never || least <= 3*precision
}

// checkFillers refuses the times that tools write for lost probes, a 0 or a repeated time-out.
// They are replies only if the user or a status says so.
func (s *sheet) checkFillers() error {
	if s.ignored[s.rtt] {
		return nil
	}
	timeout, likely := timeoutIn(s.trace.RTTs)
	zeroIsFiller := !mayRoundToZero(s.trace.RTTs)
	for row, rtt := range s.trace.RTTs {
		if (rtt == 0 && zeroIsFiller || rtt == timeout && likely) && !s.hasGoodStatus(row) {
			return s.doubtError(row, s.rtt, "the round trip is "+quoted(s.Cell(row, s.rtt))+", unlike the others")
		}
	}
	return nil
}

func (s *sheet) hasGoodStatus(row int) bool {
	for column := range s.others {
		kind, cell := s.kinds[column], s.Cell(row, column)
		if kind != noStatus && !datafile.IsMissing(cell) && kind.outcome(cell) == answered {
			return true
		}
	}
	return false
}

const severalProbes = "If a row sums up several probes, its losses cannot be counted: a trace needs a row for each probe"

func (s *sheet) statusError(row, column int) error {
	cell := s.Cell(row, column)
	err := s.doubtError(row, column, quoted(s.Header[column])+" has "+quoted(cell))
	if s.kinds[column] == ofLoss && datafile.IsNumber(cell) {
		return fmt.Errorf("%w. %s", err, severalProbes)
	}
	return err
}

// checkReceived refuses a reply's row that has fewer received than sent, unless those are counts so far.
func (s *sheet) checkReceived() error {
	sent, received := -1, -1
	for column, h := range s.others {
		switch {
		case namesClock(h) || h.Unit != 0 || h.Has("bytes"):
		case h.Has("sent", "transmitted"):
			sent = column
		case h.Has("received", "rcvd"):
			received = column
		}
	}
	before := 0.0
	for row := 0; sent >= 0 && received >= 0 && row < s.Len(); row++ {
		missing := decimal(s.Cell(row, sent)) - decimal(s.Cell(row, received))
		if missing > before && s.trace.RTTs[row] != Lost {
			return fmt.Errorf("line %d: fewer were received than sent. %s. Give %swhere %s to count each row as one probe",
				s.Line(row), severalProbes, s.Prefix, conditionText(s.nameOf(received), anyValue))
		}
		before = max(0, missing)
	}
	return nil
}

// doubtError asks the user whether a cell marks a loss.
func (s *sheet) doubtError(row, column int, what string) error {
	name := s.nameOf(column)
	return fmt.Errorf("line %d: %s, which may mean a lost probe; give %swhere %s if it does, or %s if not",
		s.Line(row), what, s.Prefix, conditionText(name, s.Cell(row, column)+lostSuffix), conditionText(name, anyValue))
}
