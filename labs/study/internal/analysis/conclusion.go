package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// conclusion says what was found. It calls a difference clear only if that is significant after the correction.
func (a Analysis) conclusion() string {
	among := "Among " + present.Counted(a.Participants.Analysed, "participant")
	if a.Simulated {
		among = "In this dry run, with " + present.Counted(a.Participants.Analysed, "model player") + " and no people"
	}
	differing := lists.Where(a.measures, func(m measure) bool { return slices.ContainsFunc(a.testsOf(m), pairedTest.Significant) })
	switch {
	case a.Trials == 0:
		return "No trial counts yet, so nothing has been found."
	case len(a.Tests) == 0:
		return among + ", there is only one condition, and so nothing to compare."
	case !a.hasTested():
		return among + ", there is too little data for any test, so nothing has been found."
	case differing == nil:
		return fmt.Sprintf("%s, no clear difference between the conditions was found, after Holm's correction %s. That does not show that there is none.",
			among, a.family())
	}
	primary := differing[0]
	tests := a.testsOf(primary)
	significant := lists.Where(tests, pairedTest.Significant)
	found := fmt.Sprintf("%s was %s, a clear difference after Holm's correction %s", primary.phrase, a.example(primary, significant), a.family())
	if len(tests) > 1 {
		found = fmt.Sprintf("%s differed clearly in %d of %d comparisons, after Holm's correction %s: %sit was %s", primary.phrase, len(significant), len(tests),
			a.family(), prose.Either(len(significant) > 1, "for example, ", ""), a.example(primary, significant))
	}
	others := "No other measure differed clearly."
	if len(differing) > 1 {
		others = "Clear differences were also found in " + prose.FirstFew(lists.Each(differing[1:], func(m measure) string { return m.phrase })) +
			prose.Either(len(differing) < len(a.measures), ", but in no other measure.", ".")
	}
	return fmt.Sprintf("%s, %s. %s", among, found, others)
}

func (a Analysis) hasTested() bool {
	return slices.ContainsFunc(a.Tests, func(t pairedTest) bool { return t.P.Defined() })
}

func (a Analysis) againstControl(t pairedTest) bool {
	return a.plan.Conditions[t.baseline].Role == design.Control
}

// example describes the largest of the differences. It avoids those from the control, which are confounded with practice.
func (a Analysis) example(m measure, tests []pairedTest) string {
	if fair := lists.Where(tests, func(t pairedTest) bool { return !a.againstControl(t) }); fair != nil {
		tests = fair
	}
	size := func(t pairedTest) float64 { return math.Abs(float64(t.Difference.Mean)) }
	t := slices.MaxFunc(tests, func(a, b pairedTest) int { return cmp.Compare(size(a), size(b)) })
	// A rating's test is of ranks, so its mean's interval is no part of the claim.
	direction := prose.Either(t.falls(), "lower", "higher")
	if !m.rating {
		direction = present.WithInterval(m.shown(results.Estimate{Mean: results.Number(size(t)), CI95: t.Difference.CI95}), m.unit) + " " + direction
	}
	baseline := "“" + a.label(t.Baseline) + "”"
	switch {
	case a.againstControl(t):
		baseline = "the control (which always came first)"
	case a.plan.Study.Order == design.Fixed:
		baseline += " (in one fixed order)"
	}
	return fmt.Sprintf("%s under “%s” than under %s", direction, a.label(t.Condition), baseline)
}
