package trace

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"saucerhunt/internal/datafile"
	"saucerhunt/internal/prose"
)

// A heading is the words of a column's name, in lower case.
type heading []string

var headingWord = regexp.MustCompile(`\p{Lu}{2,}\b|\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+`)

func headingOf(name string) heading {
	// RTTms and RTTMillis end their first word in capitals.
	words := headingWord.FindAllString(strings.NewReplacer("_", " ", "RTT", " rtt ").Replace(name), -1)
	return strings.Fields(strings.ToLower(strings.Join(words, " ")))
}

func (h heading) has(words ...string) bool {
	return slices.ContainsFunc(h, func(word string) bool { return slices.Contains(words, word) })
}

// unit is 0 if the heading names none.
func (h heading) unit() time.Duration {
	for _, word := range h {
		if unit := unitNamed(word); unit != 0 {
			return unit
		}
	}
	return 0
}

func unitNamed(word string) time.Duration {
	switch word = strings.ToLower(word); {
	case word == "ms", word == "msec", strings.HasPrefix(word, "milli"):
		return time.Millisecond
	case word == "us", word == "µs", word == "μs", word == "usec", strings.HasPrefix(word, "micro"):
		return time.Microsecond
	case word == "ns", word == "nsec", strings.HasPrefix(word, "nano"):
		return time.Nanosecond
	case word == "s", word == "sec", word == "secs", word == "second", word == "seconds":
		return time.Second
	}
	return 0
}

// A likelihood is how surely a column holds round trips.
type likelihood int

const (
	unlikely likelihood = iota
	byUnit              // it holds some length of time
	bySynonym
	byName
)

func likelihoodOf(table *datafile.Table, column int) likelihood {
	const longestName = 5 // in words; more is prose
	h := headingOf(table.Header[column])
	switch {
	case len(h) > longestName, h.has("min", "max", "std", "stddev", "sd", "mdev", "var", "jitter", "loss", "lost", "id", "seq", "count", "number", "timestamp"):
		return unlikely
	case h.has("rtt", "rtts", "roundtrip"), h.has("round") && h.has("trip"):
		return byName
	case h.has("latency", "latencies", "delay", "lag"), h.has("response") && h.has("time"):
		return bySynonym
	case !h.has("ping", "pings", "time") && h.unit() == 0:
		return unlikely
	}
	// These names suit a counter or a clock as well, but those only rise.
	numbers, err := table.Numbers(column, datafile.Auto)
	values := slices.DeleteFunc(numbers.Values, math.IsNaN)
	rises := err == nil && slices.IsSorted(values)
	switch {
	case h.has("ping", "pings") && (!rises || h.unit() != 0 || len(table.Header) == 1):
		return bySynonym
	case rises:
		return unlikely
	}
	return byUnit
}

// roundTripColumn returns the column that is likeliest, if only one is.
func (t *Trace) roundTripColumn(table *datafile.Table) (int, error) {
	var names []string
	best, found := unlikely, 0
	for column, name := range table.Header {
		l := likelihoodOf(table, column)
		if l > best {
			best, found, names = l, column, nil
		}
		if l == best {
			names = append(names, strconv.Quote(prose.Clip(name)))
		}
	}
	switch {
	case best == unlikely:
		return 0, fmt.Errorf("%w: it has no reply from ping and no column named like rtt_ms, latency or ping; %s", errOtherForm, table.ListColumns())
	case len(names) > 1:
		return 0, fmt.Errorf("may have its round trips in any of %s; name one column rtt_ms, and no other like it", prose.FirstFew(names))
	case best != byName && len(table.Header) > 1, best == byUnit:
		t.notef("The round trips are taken from the column %s.", names[0])
	}
	return found, nil
}

// stampsOf returns a stamp for each row, from the first column of times but that of the round trips.
func stampsOf(table *datafile.Table, rttColumn int) []stamp {
	stamps := make([]stamp, len(table.Rows))
	for column, name := range table.Header {
		h := headingOf(name)
		if column == rttColumn || !h.has("time", "timestamp", "datetime", "date", "t", "ts", "elapsed", "epoch") {
			continue
		}
		numbers, err := table.Numbers(column, datafile.Auto)
		if err != nil {
			numbers, _ = table.Numbers(column, datafile.Point) // only Auto can be in doubt
		}
		unit := clockUnit(h, numbers.Values)
		for i, row := range table.Rows {
			if i < len(numbers.Values) && !math.IsNaN(numbers.Values[i]) {
				stamps[i] = stampAt(numbers.Values[i], unit)
			} else {
				stamps[i], _ = cutStamp(row.Cell(column))
			}
		}
		if slices.ContainsFunc(stamps, func(s stamp) bool { return s.set }) {
			break
		}
	}
	return stamps
}

// clockUnit is the heading's, or days for a spreadsheet's dates, or else the
// largest unit up to a second that makes a date of Unix time.
func clockUnit(h heading, counts []float64) time.Duration {
	counts = slices.DeleteFunc(slices.Clone(counts), math.IsNaN)
	if unit := h.unit(); unit != 0 || len(counts) == 0 {
		return unit
	}
	// As seconds, such a rise would be too short a step for any ping.
	const year2000, year2100, slowestRise = 36526, 73051, 0.001
	first, last := counts[0], counts[len(counts)-1]
	if first >= year2000 && first < year2100 && last-first < slowestRise*float64(len(counts)-1) {
		return 24 * time.Hour
	}
	unit := time.Second
	for unit > time.Nanosecond && !stampAt(first, unit).set {
		unit /= 1000
	}
	return unit
}

// gapsOf returns the number of probes missing before each row, by a column of sequence numbers that rise.
func gapsOf(table *datafile.Table) []int {
	gaps := make([]int, len(table.Rows))
	column := slices.IndexFunc(table.Header, func(name string) bool { return headingOf(name).has("seq", "sequence") })
	for i := 1; column >= 0 && i < len(gaps); i++ {
		before, this := table.Rows[i-1].Cell(column), table.Rows[i].Cell(column)
		rise := decimal(this) - decimal(before)
		if !isWhole(before) || !isWhole(this) || math.IsNaN(rise) || rise < 1 {
			return make([]int, len(gaps))
		}
		gaps[i] = count(rise - 1)
	}
	return gaps
}
