package trace

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"saucerhunt/internal/datafile"
)

func namesSequence(h datafile.Heading) bool {
	return h.Has("seq", "sequence", "seqno", "seqnum", "seqnr") && !h.Has("tcp")
}

// namesCounter reports whether a heading may be that of a count of probes, and whether it may count rows or something else instead.
func namesCounter(h datafile.Heading) (counter, vague bool) {
	numbers := []string{"id", "n", "no", "nr", "num", "number", "i", "idx", "index", "counter", "count", "sample", "iteration"}
	probes := []string{"packet", "pkt", "probe", "ping", "echo", "icmp", "request", "req", "attempt"}
	return h.Unit == 0 && h.Only(append(numbers, probes...)...), !h.Has(probes...)
}

// findNumbers finds the sequence numbers. A column that is not named so matters only if it counts, and skips.
func (s *sheet) findNumbers() error {
	if s.gapsAreLosses {
		return nil
	}
	var doubt error
	for column, h := range s.others {
		if namesSequence(h) {
			s.seq = column
			return nil
		}
	}
	for column, h := range s.others {
		switch counter, vague := namesCounter(h); {
		case !counter || !s.countsWithGaps(column):
		case !vague:
			s.seq = column
			return nil
		case !slices.ContainsFunc(s.headings, namesSequence):
			doubt = s.gapsError(s.nameOf(column), "have gaps")
		}
	}
	return doubt
}

// gapsError asks the user whether the gaps in a column's numbers are losses.
func (s *sheet) gapsError(column, fault string) error {
	return fmt.Errorf("the numbers in %s %s; give %swhere %s if each missing number is a lost probe, or %s if not",
		quoted(column), fault, s.Prefix, conditionText(column, anyValue+lostSuffix), conditionText(column, anyValue))
}

// countsWithGaps reports whether a column's numbers run one way, often by one and sometimes by more.
func (s *sheet) countsWithGaps(column int) bool {
	numbers := make([]float64, 0, s.Len())
	for row := range s.Len() {
		if cell := strings.TrimSuffix(s.Cell(row, column), ".0"); isWhole(cell) {
			numbers = append(numbers, decimal(cell))
		}
	}
	t := trendOf(numbers)
	return t.isOneWay() && 4*t.byOne >= t.along && t.byOne < t.along
}

// A trend counts the steps that values take along their main direction, how many of those are by one, and the steps against it.
type trend struct{ along, byOne, against int }

func trendOf(values []float64) trend {
	var up, down trend
	for i := 1; i < len(values); i++ {
		step, way := values[i]-values[i-1], &up
		if step < 0 {
			way = &down
		}
		if step != 0 {
			way.along++
		}
		if math.Abs(step) == 1 {
			way.byOne++
		}
	}
	if down.along > up.along {
		up, down = down, up
	}
	return trend{up.along, up.byOne, down.along}
}

// isOneWay tells a clock or a count from measurements, which rise about as often as they fall.
func (t trend) isOneWay() bool { return t.along > 2*t.against }
