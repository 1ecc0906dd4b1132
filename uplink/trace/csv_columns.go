package trace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/datafile"
)

// findRoundTrips finds their column.
func (s *sheet) findRoundTrips() (err error) {
	switch {
	case s.Options.Column != "":
		if s.rtt, err = s.columnCalled(s.Options.Column); err != nil {
			return notPingError{err}
		}
	case s.Header[0] == "" && len(s.Header) == 1: // a list
	case s.HeaderLine == 0 && len(s.Header) > 1:
		return notPingError{fmt.Errorf("has no header; give the number of the column of round trips, from 1 to %d, with %scolumn", len(s.Header), s.Prefix)}
	default:
		s.rtt, err = s.likeliestColumn()
	}
	return err
}

// others yields the columns that may tell of links, losses or sequence.
func (s *sheet) others(yield func(int, datafile.Heading) bool) {
	for column, h := range s.headings {
		if column != s.rtt && column != s.seq && !s.ignored[column] && !yield(column, h) {
			return
		}
	}
}

// nameOf returns what columnCalled needs to find a column.
func (s *sheet) nameOf(column int) string {
	if found, err := s.Column(s.Header[column]); err != nil || found != column || strings.ContainsAny(s.Header[column], ",=") {
		return strconv.Itoa(column + 1)
	}
	return s.Header[column]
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
	unlikely    likelihood = iota
	byUnitAlone            // it holds a length of time, under a name that is not known
	byUnit                 // it holds a length of time, and names nothing else that was timed
	bySynonym
	byName
)

func (s *sheet) likelihoodOf(column int) likelihood {
	const longestName = 5 // in words; more is prose
	h := s.headings[column]
	plain := h.Only("time", "duration", "elapsed", "response", "reply", "echo", "icmp", "value", "result", "avg", "average", "mean", "in")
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
	case h.Unit == 0 && (!plain || !h.Has("time")),
		h.Has("frame", "frametime", "render", "cpu", "gpu", "tick", "dns", "load", "download", "upload", "uptime", "reaction"):
		return unlikely
	}
	// These names suit a clock as well, but that runs one way.
	if values := s.firstValues(column); slices.IsSorted(values) || trendOf(values).against == 0 && len(values) > 2 {
		return unlikely
	} else if !plain {
		return byUnitAlone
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
	t := trendOf(values)
	return t.byOne > 0 && t.byOne == len(values)-1 || values[0] <= 1 && slices.IsSorted(values)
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
	case best != byName && len(s.Header) > 1, best <= byUnit:
		s.notef("The round trips are taken from the column %s.", quoted(names[0]))
	}
	return found, nil
}
