package trace

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/datafile"
)

// findColumns finds the round trips and the sequence numbers.
func (s *sheet) findColumns() (err error) {
	switch {
	case s.Options.Column != "":
		if s.rtt, err = s.columnCalled(s.Options.Column); err != nil {
			return notPingError{err}
		}
	case s.Header[0] == "" && len(s.Header) == 1: // a list
	case s.HeaderLine == 0 && len(s.Header) > 1:
		return notPingError{fmt.Errorf("has no header; give the number of the column of round trips, from 1 to %d, with %scolumn", len(s.Header), s.Prefix)}
	default:
		if s.rtt, err = s.likeliestColumn(); err != nil {
			return err
		}
	}
	s.seq = -1
	for column, h := range slices.Backward(s.headings) {
		if column != s.rtt && h.Has("seq", "sequence", "seqno", "seqnum", "seqnr") && !h.Has("tcp") {
			s.seq = column
		}
	}
	return nil
}

// columnCalled finds a column by its name, or else by its number from 1.
func (s *sheet) columnCalled(name string) (int, error) {
	column, err := s.Column(name)
	if number, _ := strconv.Atoi(name); err != nil && 1 <= number && number <= len(s.Header) {
		return number - 1, nil
	}
	return column, err
}

// A likelihood is how surely a column holds round trips.
type likelihood int

const (
	unlikely likelihood = iota
	byUnit              // it holds a length of time, and names nothing else that was timed
	bySynonym
	byName
)

func (s *sheet) likelihoodOf(column int) likelihood {
	const longestName = 5 // in words; more is prose
	h := s.headings[column]
	switch {
	case len(h.Words) > longestName, h.Has("min", "max", "minimum", "maximum", "std", "stddev", "stdev", "sd", "mdev", "var", "variation", "jitter",
		"loss", "lost", "id", "seq", "count", "number", "timestamp", "status", "host", "target", "interval", "timeout", "threshold", "size", "live"):
		return unlikely
	case h.Has("rtt", "rtts", "roundtrip"), h.Has("round") && h.Has("trip"):
		return byName
	case h.Has("latency", "latencies", "delay", "lag"), h.Has("response") && h.Has("time"):
		return bySynonym
	case h.Has("ping", "pings"):
		if values := s.firstValues(column); h.Unit == 0 && len(s.Header) > 1 && (len(values) == 0 || countsUp(values)) {
			return unlikely
		}
		return bySynonym
	case h.Unit == 0 && !h.Has("time"), !h.Only("time", "duration", "elapsed", "response", "reply", "echo", "icmp", "value", "result", "avg", "average", "mean", "in"):
		return unlikely
	}
	// These names suit a clock as well, but that runs one way.
	values := s.firstValues(column)
	rises := slices.IsSorted(values)
	if slices.Reverse(values); rises || slices.IsSorted(values) && len(values) > 2 {
		return unlikely
	}
	return byUnit
}

// firstValues returns the numbers near the top of a column, roughly read.
func (s *sheet) firstValues(column int) (values []float64) {
	for row := range min(s.Len(), sampleRows) {
		if cell := s.Cell(row, column); listed.MatchString(cell) {
			values = append(values, decimal(strings.Trim(cell, "< mµμuns")))
		}
	}
	return values
}

// sampleRows is how many rows from the top show what a column holds.
const sampleRows = 2000

// countsUp reports whether values could number the probes: they start at 0 or 1, or go by ones.
func countsUp(values []float64) bool {
	byOnes := len(values) > 1
	for i := 1; i < len(values); i++ {
		byOnes = byOnes && math.Abs(values[i]-values[i-1]) == 1 && (i == 1 || values[i] != values[i-2])
	}
	return byOnes || values[0] <= 1 && slices.IsSorted(values)
}

// likeliestColumn returns the column that is likeliest, if only one is.
func (s *sheet) likeliestColumn() (int, error) {
	var names []string
	best, found := unlikely, 0
	for column, name := range s.Header {
		l := s.likelihoodOf(column)
		if l > best {
			best, found, names = l, column, nil
		}
		if l == best {
			names = append(names, name)
		}
	}
	switch {
	case best == unlikely && len(s.firstValues(0)) == 0 && len(s.Header) == 1:
		return 0, fmt.Errorf("%w: it has no reply from ping and no column of numbers", errOtherForm)
	case best == unlikely:
		return 0, notPingError{fmt.Errorf("has no column named like rtt, latency or ping; name the column of round trips with %scolumn: %s", s.Prefix, s.ListColumns())}
	case len(names) > 1:
		return 0, fmt.Errorf("may have its round trips in any of %s; choose one with %scolumn", quotedList(names), s.Prefix)
	case best != byName && len(s.Header) > 1, best == byUnit:
		s.notef("The round trips are taken from the column %s.", quoted(names[0]))
	}
	return found, nil
}

// namesLink reports whether a heading is that of an end of the link, or of a place along it.
func namesLink(h datafile.Heading) bool {
	words := h.Words
	if n := len(words); n > 1 && slices.Contains([]string{"id", "name", "number", "no", "nr", "num"}, words[n-1]) {
		if words = words[:n-1]; words[n-2] == "prb" || words[n-2] == "msm" { // RIPE Atlas's probe and measurement
			return true
		}
	}
	return h.Unit == 0 && len(words) > 0 && slices.Contains([]string{
		"host", "hostname", "target", "destination", "dest", "dst", "address", "addr", "ip", "hop", "server", "site", "node", "peer",
		"url", "domain", "endpoint", "region", "source", "src", "from", "interface", "iface", "device", "client", "player", "computer", "instance",
	}, words[len(words)-1])
}
