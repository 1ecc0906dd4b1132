package trace

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"saucerhunt/internal/datafile"
)

var (
	totalWord = regexp.MustCompile(`(?i)^(?:total|sum|mean|average|avg|median|min|minimum|max|maximum):?$`)
	errorWord = regexp.MustCompile(`(?i)error|exception|fail|cannot|could not|unable|\bno (?:conn|net|route)|timed? ?out|unreachable`)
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
		switch {
		case err != nil && s.Header[0] == "" && len(s.Header) == 1:
			return s.refuseUnless("a list with no columns", "unit")
		case err != nil:
			return fmt.Errorf("for %swhere, it %w", s.Prefix, err)
		case c.value == anyValue:
			s.ignored[column] = true
			continue
		case c.value == anyValue+lostSuffix:
			s.seq, s.gapsAreLosses = column, true
			continue
		}
		value, declared := strings.CutSuffix(c.value, lostSuffix)
		found := false
		for row := 0; row < s.Len() && !found; row++ {
			found = s.has(row, column, value)
		}
		if !found {
			return fmt.Errorf("has no row with %s for %swhere; that column has %s", conditionText(c.column, value), s.Prefix, quotedList(s.valuesIn(column)))
		}
		if !declared {
			if err := s.keepRowsWith(column, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sheet) has(row, column int, value string) bool {
	return strings.EqualFold(s.Cell(row, column), strings.TrimSpace(value))
}

// keepRowsWith also keeps the failures that a column of statuses marks, since they are the same link's.
func (s *sheet) keepRowsWith(column int, value string) error {
	kind := s.kinds[column]
	if kind == noStatus && len(s.valuesIn(column)) > 1 {
		for row := range s.Len() {
			if isNoValue(s.Cell(row, column)) && s.isUntimed(row) {
				return fmt.Errorf("line %d: a lost probe has no %s, so it may belong to any; fill that in, or remove the line", s.Line(row), quoted(s.Header[column]))
			}
		}
	}
	wanted := func(row int) bool { return s.has(row, column, value) }
	if kind != noStatus && s.readRoundTrips() == nil {
		outcome := s.outcomesIn(column)
		wanted = func(row int) bool { return s.has(row, column, value) || outcome(s.Cell(row, column)) == unanswered }
	}
	for numbers, h := range s.others {
		if counter, _ := namesCounter(h); (counter || namesSequence(h)) && s.sharesNumbers(numbers, wanted) {
			s.ignored[numbers] = true
		}
	}
	s.Keep(wanted)
	return nil
}

// sharesNumbers reports whether one count numbers both the wanted rows and the
// others. The gaps that the others leave are then no losses.
func (s *sheet) sharesNumbers(column int, wanted func(row int) bool) bool {
	seen, turns := map[string]bool{}, 0
	for row := range min(s.Len(), sampleRows) {
		number := s.Cell(row, column)
		if was, known := seen[number]; known && was != wanted(row) && number != "" {
			return false
		}
		seen[number] = wanted(row)
		if row > 0 && wanted(row) != wanted(row-1) {
			turns++
		}
	}
	return turns > 1
}

const mostValues = 1000

// isNoValue also knows the addresses that tools give when there is no reply.
func isNoValue(cell string) bool {
	return datafile.IsMissing(cell) || cell == "0.0.0.0" || cell == "???" || cell == "*"
}

// isUntimed reports whether a row's round trip is a loss or 0.
func (s *sheet) isUntimed(row int) bool {
	cell := s.Cell(row, s.rtt)
	return strings.HasPrefix(cell, "-") || !strings.ContainsAny(cell, "123456789")
}

// valuesIn lists a column's different values, up to mostValues.
func (s *sheet) valuesIn(column int) []string {
	return s.valuesWhere(column, func(int) bool { return true })
}

func (s *sheet) valuesWhere(column int, wanted func(row int) bool) (values []string) {
	seen := map[string]bool{}
	for row := 0; row < s.Len() && len(values) < mostValues; row++ {
		if cell := s.Cell(row, column); wanted(row) && !seen[strings.ToLower(cell)] && !isNoValue(cell) {
			values, seen[strings.ToLower(cell)] = append(values, cell), true
		}
	}
	return values
}
