package trace

import (
	"cmp"
	"slices"
	"time"

	"saucerhunt/internal/datafile"
)

// fillers are the times that a tool may have written for probes that got no reply.
type fillers struct {
	// zero means that the link is too slow for a reply to round to 0.
	zero bool
	// wait is the least of the longest times, if they are alike and stand above the rest, as time-outs do.
	wait time.Duration
	// repeated means that there are too many of those, too long, to be chance.
	repeated bool
}

func (f fillers) isWait(rtt time.Duration) bool { return f.wait > 0 && rtt >= f.wait }

// Time-outs are seldom shorter than usualWait, which allows for 999 ms, and hardly ever than shortestWait.
const shortestWait, usualWait = 200 * time.Millisecond, 950 * time.Millisecond

func fillersOf(rtts []time.Duration) fillers {
	longest := slices.Max(rtts)
	least, wait, waits, rest, precision := longest, longest, 0, time.Duration(0), time.Millisecond
	for _, rtt := range rtts {
		if rtt <= 0 {
			continue
		}
		if least = min(least, rtt); rtt >= longest-longest/50 {
			wait, waits = min(wait, rtt), waits+1
		} else {
			rest = max(rest, rtt)
		}
		for rtt%precision != 0 {
			precision /= 10
		}
	}
	if wait < shortestWait || rest == 0 || rest > wait-wait/10 {
		wait = 0
	}
	return fillers{least > 3*precision, wait, wait >= usualWait && (waits > 2 || waits == 2 && wait == longest)}
}

// checkFillers settles the fillers that no status has. They are losses if they are few, and
// some column sets them apart. They are replies if a status says so, or if the column
// of round trips has its own way to show a loss. Otherwise the user must say.
func (s *sheet) checkFillers(ownLosses bool) error {
	rtts, fill := s.trace.RTTs, fillersOf(s.trace.RTTs)
	if s.ignored[s.rtt] || fill.wait == 0 && !slices.Contains(rtts, 0) {
		return nil
	}
	var zeros, waits, others []int
	for row, rtt := range rtts {
		switch {
		case rtt == 0 && fill.zero:
			zeros = append(zeros, row)
		case fill.isWait(rtt):
			waits = append(waits, row)
		case rtt != Lost:
			others = append(others, row)
		}
	}
	for _, rows := range [][]int{zeros, waits} {
		if len(rows) == 0 || s.vouchesFor(rows) {
			continue
		}
		row := slices.MinFunc(rows, func(a, b int) int { return cmp.Compare(rtts[a], rtts[b]) })
		likely, cell := rtts[row] == 0 || fill.repeated, quoted(s.Cell(row, s.rtt))
		switch column := s.columnSettingApart(rows, others); {
		case column < 0 && likely && !ownLosses:
			return s.doubtError(row, s.rtt, "the round trip is "+cell+", unlike the others")
		case column < 0, s.ignored[column], answerWord.MatchString(s.Cell(row, column)):
		case likely && 2*len(rows) <= len(others) && rows[0] > 0: // a game that is loading shows 0 at first
			s.markLost(column, rows)
		case likely || len(rows) > 1 || rtts[row] >= usualWait:
			return s.doubtError(row, column, quoted(s.Header[column])+" has "+quoted(s.Cell(row, column))+" only beside times like "+cell)
		}
	}
	return nil
}

// vouchesFor reports whether a column of statuses says that all the rows are replies.
func (s *sheet) vouchesFor(rows []int) bool {
	for column := range s.others {
		kind := s.statusKindOf(column)
		silent := func(row int) bool {
			return datafile.IsMissing(s.Cell(row, column)) || kind.outcome(s.Cell(row, column)) != answered
		}
		if kind != noStatus && !slices.ContainsFunc(rows, silent) {
			return true
		}
	}
	return false
}

// columnSettingApart returns a column that has one value in all the other rows and never in these, or -1.
func (s *sheet) columnSettingApart(rows, others []int) int {
	for column := range s.headings {
		usual := func(row int) bool { return s.has(row, column, s.Cell(others[0], column)) }
		if column != s.rtt && len(others) > 1 && !slices.ContainsFunc(rows, usual) && !slices.ContainsFunc(others, func(row int) bool { return !usual(row) }) {
			return column
		}
	}
	return -1
}
