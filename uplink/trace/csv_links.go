package trace

import (
	"fmt"
	"slices"
	"strings"

	"saucerhunt/internal/datafile"
)

// namesLink reports whether a heading is that of an end of the link, or of a place along it.
func namesLink(h datafile.Heading) bool {
	words := h.Words
	if n := len(words); n > 1 && slices.Contains([]string{"id", "name", "number", "no", "nr", "num"}, words[n-1]) {
		words = words[:n-1]
	}
	return h.Unit == 0 && len(words) > 0 && !h.Has("share") && slices.Contains([]string{
		"host", "hostname", "target", "destination", "dest", "dst", "address", "addr", "ip", "hop", "server", "site", "node", "peer",
		"url", "domain", "endpoint", "region", "source", "src", "from", "interface", "iface", "device", "client", "player", "computer", "instance",
		"link", "path", "route", "prb", "msm", // the last two are RIPE Atlas's probe and measurement
	}, words[len(words)-1])
}

// checkNamedLinks refuses a table with several values in a column such as host or hop.
func (s *sheet) checkNamedLinks() error {
	const mostHops = 30 // a reply's TTL is higher
	noHop := func(value string) bool { return decimal(value) < 1 || decimal(value) > mostHops }
	for column, h := range s.others {
		if s.kinds[column] != noStatus || !namesLink(h) && !h.Has("ttl") {
			continue
		}
		values := s.valuesIn(column)
		if h.Has("address", "from") {
			values = s.valuesWhere(column, s.isFromFarEnd)
		}
		if len(values) > 1 && (namesLink(h) || !slices.ContainsFunc(values, noHop)) {
			return s.severalLinksError(s.nameOf(column), values)
		}
	}
	return nil
}

// isFromFarEnd reports false for a row whose status is a router's error, since any address in it is the router's.
func (s *sheet) isFromFarEnd(row int) bool {
	for column, kind := range s.kinds {
		if kind != noStatus && strings.HasSuffix(strings.ToLower(s.Cell(row, column)), "unreachable") {
			return false
		}
	}
	return true
}

// checkLabels refuses a table whose replies have several labels in any other column.
// A label may name a link or a failure, and only the user knows whether it does.
func (s *sheet) checkLabels() error {
	for column, h := range s.others {
		if s.kinds[column] != noStatus || namesNoLink(h) {
			continue
		}
		values := s.valuesWhere(column, func(row int) bool { return s.trace.RTTs[row] != Lost })
		if len(values) > 1 && s.holdsLabels(column, values) {
			name, rarest := s.nameOf(column), s.rarestOf(column, values)
			return fmt.Errorf("may hold more than one link: %s is %s; give %swhere %s or the like to choose one, "+
				"%s if such rows are lost probes, or %s if all are one link's replies",
				quoted(name), quotedList(values), s.Prefix, conditionText(name, rarest), conditionText(name, rarest+lostSuffix), conditionText(name, anyValue))
		}
	}
	return nil
}

// rarestOf returns the value that the fewest rows have, or the last of those.
func (s *sheet) rarestOf(column int, values []string) string {
	counts := map[string]int{}
	for row := range min(s.Len(), sampleRows) {
		counts[s.Cell(row, column)]++
	}
	rarest := values[0]
	for _, value := range values {
		if counts[value] <= counts[rarest] {
			rarest = value
		}
	}
	return rarest
}

// namesNoLink reports whether a heading is that of a time, a remark, or a figure of the probe itself.
func namesNoLink(h datafile.Heading) bool {
	return h.Unit != 0 || namesClock(h) || namesOtherTest(h) ||
		h.Has("minute", "hour", "day", "weekday", "note", "notes", "comment", "comments", "remark", "share", "ttl", "bytes", "size", "lost", "loss")
}

// holdsLabels tells labels from measurements. Words are labels. Whole numbers
// are labels if they are a flag of 0 and 1, or group the rows: in turn, in numbered blocks, or within each moment.
func (s *sheet) holdsLabels(column int, values []string) bool {
	if slices.ContainsFunc(values, func(v string) bool { return !isWhole(v) }) {
		return slices.ContainsFunc(values, func(v string) bool { return !datafile.IsNumber(v) && !isStamp(v) && outcomeOf(v) != answered })
	}
	flag := len(values) == 2 && slices.Contains(values, "0") && slices.Contains(values, "1")
	return flag || s.goesRound(column, len(values)) || s.numbersBlocks(column) || s.splitsMoments(column, len(values))
}

// goesRound reports whether a column goes through its values in one order, at least three times.
func (s *sheet) goesRound(column, values int) bool {
	for row := values; row < min(s.Len(), sampleRows); row++ {
		if s.Cell(row, column) != s.Cell(row-values, column) {
			return false
		}
	}
	return min(s.Len(), sampleRows) >= 3*values
}

// numbersBlocks reports whether a column counts blocks of rows from 0 or 1, as 1, 1, 1, 2, 2, 2 does.
func (s *sheet) numbersBlocks(column int) bool {
	block, start := decimal(s.Cell(0, column)), 0
	if block > 1 {
		return false
	}
	for row := range s.Len() {
		switch number := decimal(s.Cell(row, column)); {
		case number == block:
		case number == block+1 && row-start > 1:
			block, start = number, row
		default:
			return false
		}
	}
	return true
}

// splitsMoments reports whether a column's few values tell apart the rows that have the same number or time.
func (s *sheet) splitsMoments(column, values int) bool {
	rows := make([]int, min(s.Len(), sampleRows))
	for row := range rows {
		rows[row] = row
	}
	for key, h := range s.headings {
		if key != s.seq && !h.Has("time", "timestamp") && !isStamp(s.Cell(0, key)) {
			continue
		}
		moments := len(s.Split(rows, []int{key}))
		shared := moments > 1 && 3*moments <= 2*len(rows) // a moment has one and a half rows or more
		recurring := 2*values*moments <= 3*len(rows)      // and most of the values
		if shared && recurring && len(s.Split(rows, []int{key, column})) == len(rows) {
			return true
		}
	}
	return false
}
