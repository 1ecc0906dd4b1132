package trace

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"saucerhunt/internal/datafile"
	"saucerhunt/internal/lists"
)

var (
	hostLike = regexp.MustCompile(`^(?:` + addressPattern + `|(?:[\w-]+\.)+[A-Za-z]{2,})$`)
	withPort = regexp.MustCompile(`^([^:]+|\[.+\]):\d+$`)
)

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

// checkOneLink refuses a table that pools several hosts or hops. Their column is known
// by its name, by its addresses, by going round, or by telling apart rows of the same moment.
func (s *sheet) checkOneLink() error {
	named := false // whether one name is given for the far end
	for column, h := range s.others {
		named = named || namesFarEnd(h) && namesLink(h) && len(s.valuesIn(column)) == 1
	}
	for column, h := range s.others {
		values := s.valuesIn(column)
		if len(values) < 2 {
			continue
		}
		const mostHops = 30 // a reply's TTL is higher
		words, numbers := s.labelsIn(column, values)
		hops := numbers && h.Has("ttl") && !slices.ContainsFunc(values, func(v string) bool { return decimal(v) > mostHops || decimal(v) == 0 })
		machines := slices.Compact(lists.Each(values, func(v string) string { return withPort.ReplaceAllString(v, "$1") }))
		addresses := words && len(machines) > 1 && hostLike.MatchString(machines[0]) && hostLike.MatchString(machines[1])
		// One link's ports may change, and so may our own address and that of a named host.
		moved := len(machines) == 1 || h.Has("ip", "address", "addr") && (h.Has("public", "external", "wan") || named && !namesFarEnd(h))
		if hops || (namesLink(h) || addresses) && !moved || words && s.cycles(column, len(values)) || (words || numbers) && s.splitsMoments(column, len(values)) {
			return s.severalLinksError(s.nameOf(column), values)
		}
	}
	return nil
}

func namesFarEnd(h datafile.Heading) bool {
	return h.Has("host", "hostname", "target", "destination", "dest", "dst", "server", "url", "domain")
}

// labelsIn reports whether a column's values could name links, as words or as whole numbers.
func (s *sheet) labelsIn(column int, values []string) (words, numbers bool) {
	words = !slices.ContainsFunc(values, func(v string) bool { return listed.MatchString(v) || isStamp(v) || outcomeOf(v) != unknown })
	numbers = s.statusKindOf(column) == noStatus && s.headings[column].Unit == 0 && !slices.ContainsFunc(values, func(v string) bool { return !isWhole(v) })
	return words, numbers
}

// checkLevels refuses a table in which the round trips under one label are well apart from those under another.
func (s *sheet) checkLevels() error {
	for column, h := range s.others {
		values := s.valuesIn(column)
		if len(values) < 2 || len(values) == mostValues {
			continue
		}
		// Numbers are a measurement or a clock, unless they are few and come in turn or in blocks.
		const mostNumbers = 8
		words, numbers := s.labelsIn(column, values)
		numbers = numbers && len(values) <= mostNumbers && !namesClock(h) && !h.Has("minute", "hour", "day")
		if words || numbers && (s.cycles(column, len(values)) || s.inBlocks(column)) {
			if fast, slow, apart := s.extremesOf(column, values); apart {
				name := s.nameOf(column)
				return fmt.Errorf("may hold more than one link: round trips are much longer where %s is %s than where it is %s; "+
					"give %swhere %s or the like to choose one, %s if those rows are lost probes, or %s if all are one link's replies",
					quoted(name), quoted(slow), quoted(fast), s.Prefix, conditionText(name, slow), conditionText(name, slow+lostSuffix), conditionText(name, anyValue))
			}
		}
	}
	return nil
}

// fewestReplies is how many show a label's level.
const fewestReplies = 3

// extremesOf returns the label whose round trips have the lowest upper quartile, and that with the highest lower quartile.
func (s *sheet) extremesOf(column int, labels []string) (fast, slow string, apart bool) {
	times := map[string][]time.Duration{}
	for row, rtt := range s.trace.RTTs {
		if cell := s.Cell(row, column); rtt != Lost {
			times[cell] = append(times[cell], rtt)
		}
	}
	low, high := longestRTT, time.Duration(0)
	for _, label := range labels {
		own := times[label]
		if slices.Sort(own); len(own) < fewestReplies {
			continue
		}
		if upper := own[3*len(own)/4]; upper < low {
			fast, low = label, upper
		}
		if lower := own[len(own)/4]; lower > high {
			slow, high = label, lower
		}
	}
	return fast, slow, high > low+low/4+2*time.Millisecond
}

// inBlocks reports whether a column keeps each value for several rows.
func (s *sheet) inBlocks(column int) bool {
	changes := 0
	for row := 1; row < s.Len(); row++ {
		if s.Cell(row, column) != s.Cell(row-1, column) {
			changes++
		}
	}
	return fewestReplies*changes <= s.Len()
}

// cycles reports whether a column goes round its values again and again.
func (s *sheet) cycles(column, values int) bool {
	for row := values; row < min(s.Len(), sampleRows); row++ {
		if s.Cell(row, column) != s.Cell(row-values, column) {
			return false
		}
	}
	return s.Len() >= 3*values && s.Cell(0, column) != s.Cell(1, column)
}

// splitsMoments reports whether a column's few values tell apart the rows that have the same number or time.
func (s *sheet) splitsMoments(column, values int) bool {
	rows := make([]int, min(s.Len(), sampleRows))
	for row := range rows {
		rows[row] = row
	}
	for key := range s.Header {
		if key == s.seq || s.headings[key].Has("time", "timestamp") || isStamp(s.Cell(0, key)) {
			moments := len(s.Split(rows, []int{key}))
			if moments > 1 && 3*moments <= 2*len(rows) && 2*values*moments <= 3*len(rows) && len(s.Split(rows, []int{key, column})) == len(rows) {
				return true
			}
		}
	}
	return false
}
