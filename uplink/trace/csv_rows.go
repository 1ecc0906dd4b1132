package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"saucerhunt/internal/datafile"
)

var (
	totalWord = regexp.MustCompile(`(?i)^(?:total|sum|mean|average|avg|median|min|minimum|max|maximum):?$`)
	errorWord = regexp.MustCompile(`(?i)error|exception|fail|cannot|could not|unable|\bno (?:conn|net|route)|timed? ?out|unreachable`)
	hostLike  = regexp.MustCompile(`^(?:` + addressPattern + `|(?:[\w-]+\.)+[A-Za-z]{2,})$`)
)

// dropCutRow removes a last row that was still being written: it has no line end, and stops before its round trip.
func (s *sheet) dropCutRow(text string) {
	last, line := s.Len()-1, text[strings.LastIndexByte(text, '\n')+1:]
	if last > 0 && line != "" && isDigit(rune(line[0])) && s.Line(last) > strings.Count(text, "\n") && strings.Count(line, string(s.Delimiter)) < s.rtt {
		s.notef("Line %d is cut short, and is left out.", s.Line(last))
		s.Keep(func(row int) bool { return row < last })
	}
}

// dropRemarks removes totals, and notes below the table. Other words in place
// of a row may stand for any number of probes, so they are refused.
func (s *sheet) dropRemarks() error {
	if len(s.Header) == 1 || s.rtt == 0 {
		return nil
	}
	shapes, lastTimed := map[string]bool{}, -1
	for row := range s.Len() {
		if first := s.Cell(row, 0); s.Cell(row, s.rtt) != "" && !totalWord.MatchString(first) {
			shapes[shapeOf(first)], lastTimed = true, row
		}
	}
	var err error
	below := false // whether a total or an empty line has ended the table
	previous := 0
	s.Keep(func(row int) bool {
		first, line := s.Cell(row, 0), s.Line(row)
		below, previous = row > lastTimed && (below || line > previous+1), line
		switch {
		case totalWord.MatchString(first):
			below = true
		case s.Cell(row, s.rtt) != "", lastTimed < 0, shapes[shapeOf(first)], listed.MatchString(first), meansLost(first), isStamp(first):
			return true
		case !strings.ContainsFunc(first, func(c rune) bool { return unicode.IsLetter(c) || isDigit(c) }):
			return false // a rule, or a fence of Markdown
		case !below || errorWord.MatchString(first):
			if s.Cell(row, 1) != "" && !strings.Contains(first, " ") {
				return true // the name of a host that never answered
			}
			if err == nil {
				err = fmt.Errorf("line %d: %s is not a row of the table; write timeout there for a lost probe, or put # in front of it", line, quoted(first))
			}
		}
		s.notef("Line %d is a total or a remark, and is left out.", line)
		return false
	})
	if err == nil && s.Len() == 0 {
		return fmt.Errorf("has only totals below its header on line %d", s.HeaderLine)
	}
	return err
}

// keepWanted keeps the rows that meet the user's conditions.
func (s *sheet) keepWanted() error {
	for _, c := range s.conditions {
		column, err := s.columnCalled(c.column)
		if err != nil {
			return fmt.Errorf("for %swhere, it %w", s.Prefix, err)
		}
		wanted := func(row int) bool { return strings.EqualFold(s.Cell(row, column), strings.TrimSpace(c.value)) }
		values := s.valuesIn(column)
		for row := range s.Len() {
			if s.Cell(row, column) == "" && len(values) > 1 && namesLink(s.headings[column]) && meansLost(s.Cell(row, s.rtt)) {
				return fmt.Errorf("line %d: a lost probe has no %s, so it may belong to any; fill that in, or remove the line", s.Line(row), quoted(s.Header[column]))
			}
		}
		if s.seq >= 0 && s.sharesNumbers(wanted) {
			s.seq = -1
		}
		if s.Keep(wanted); s.Len() == 0 {
			return fmt.Errorf("has no row with %s for %swhere; that column has %s", quoted(c.column+"="+c.value), s.Prefix, quotedList(values))
		}
	}
	return nil
}

// sharesNumbers reports whether one count numbers both the wanted rows and the
// others. The gaps that the others leave are then no losses.
func (s *sheet) sharesNumbers(wanted func(row int) bool) bool {
	seen, turns := map[string]bool{}, 0
	for row := range min(s.Len(), sampleRows) {
		number := s.Cell(row, s.seq)
		if was, known := seen[number]; known && was != wanted(row) && number != "" {
			return false
		}
		if seen[number] = wanted(row); row > 0 && wanted(row) != wanted(row-1) {
			turns++
		}
	}
	return turns > 1
}

const mostValues = 1000

// valuesIn lists a column's different values, up to mostValues.
func (s *sheet) valuesIn(column int) (values []string) {
	seen := map[string]bool{"0.0.0.0": true, "???": true, "*": true} // the addresses of no reply
	for row := 0; row < s.Len() && len(values) < mostValues; row++ {
		if cell := s.Cell(row, column); !seen[strings.ToLower(cell)] && !datafile.IsMissing(cell) {
			values, seen[strings.ToLower(cell)] = append(values, cell), true
		}
	}
	return values
}

// checkOneLink refuses a table that pools several hosts or hops. Their column is known
// by its name, by its addresses, or by telling apart rows of the same moment.
func (s *sheet) checkOneLink() error {
	for column, h := range s.headings {
		if column == s.rtt || column == s.seq {
			continue
		}
		values := s.valuesIn(column)
		if len(values) < 2 {
			continue
		}
		words := !slices.ContainsFunc(values, func(v string) bool { return listed.MatchString(v) || isStamp(v) || outcomeOf(v) != unknown })
		labels := words || statusKindOf(h) == noStatus && h.Unit == 0 && !slices.ContainsFunc(values, func(v string) bool { return !isWhole(v) })
		addresses := words && hostLike.MatchString(values[0]) && hostLike.MatchString(values[1])
		if namesLink(h) || addresses || words && s.cycles(column, len(values)) || labels && s.splitsMoments(column, len(values)) {
			return s.severalLinksError(s.Header[column], values)
		}
	}
	return nil
}

// cycles reports whether a column goes round its values again and again.
func (s *sheet) cycles(column, values int) bool {
	for row := values; row < min(s.Len(), sampleRows); row++ {
		if s.Cell(row, column) != s.Cell(row-values, column) {
			return false
		}
	}
	return s.Len() >= 3*values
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
