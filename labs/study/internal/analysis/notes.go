package analysis

import (
	"fmt"
	"math"
	"slices"

	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

func (a Analysis) notes(s dataset) []string {
	notes := []string{}
	note := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	n, plan := a.Participants.Analysed, a.plan
	rates := slices.ContainsFunc(a.measures, func(m measure) bool { return m.rating })
	note(a.Simulated, "This data is simulated. The players are models that have not been validated against people, and their answers are drawn at random.")
	note(a.KeepAll, "Every trial that was played to its end is included, against the design's rules for leaving trials out.")
	note(len(a.freeTexts) > 0, "Participants wrote %s. The HTML report has each one, under Questions, and so has the export.",
		present.Counted(len(a.freeTexts), "comment"))
	note(n == 0, "No trial counts yet, so there is nothing to estimate.")
	if n == 0 {
		return notes
	}
	note(n < results.FewestEvents, "With %s, the intervals and t-tests lean heavily on the differences being normal.", present.Counted(n, "participant"))
	// The least p of n signed ranks is 2 in 2ⁿ.
	needed := int(math.Floor(math.Log2(2*float64(a.familySize())/results.Alpha))) + 1
	note(rates && len(a.Tests) > 0 && n < needed, "It takes at least %d participants for a rating to pass the correction on its own strength.", needed)
	note(plan.Study.Order == design.Fixed && len(plan.With(design.Varied)) > 1,
		"Everyone met the conditions in one order, so practice and tiredness cannot be told from the conditions.")
	for _, c := range plan.With(design.Control) {
		note(true, "The control had a latency of %v ms and the compensation %s. It always came first, so differences from it include the effect of practice.",
			plan.Conditions[c].LatencyMS, plan.Conditions[c].Compensation)
	}
	note(slices.ContainsFunc(a.Means, func(m Mean) bool { return m.N != n }),
		"Some participants lack a measure in a condition, so n differs; a range covers its row's measures.")
	rows := make([]int, plan.Rows())
	for _, record := range s.analysed {
		rows[record.Row%len(rows)]++
	}
	note(slices.Min(rows) != slices.Max(rows), "The Latin square is not fully balanced: its %d rows have from %d to %d participants each.",
		len(rows), slices.Min(rows), slices.Max(rows))
	note(s.rules != "", "%s", s.rules)
	note(s.retried > 0, "Trials that count, but were played after a broken attempt: %d.", s.retried)
	return notes
}

// familySize returns how many tests Holm's method corrects together with the last measure's, which is a rating if there is one.
func (a Analysis) familySize() int {
	if a.plan.Analysis.Family == design.EachMeasure {
		return len(a.testsOf(a.measures[len(a.measures)-1]))
	}
	return len(a.Tests)
}
