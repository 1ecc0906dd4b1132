package analysis

import (
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results"
)

// A pairedTest compares a condition with a baseline on one measure, over the N participants who have both.
type pairedTest struct {
	Measure    string           `json:"measure"`
	Condition  string           `json:"condition"`
	Baseline   string           `json:"baseline"`
	N          int              `json:"n"`
	Difference results.Estimate `json:"difference"`
	Method     testMethod       `json:"method"`
	Statistic  results.Number   `json:"statistic"`
	P          results.Number   `json:"p"`
	PHolm      results.Number   `json:"p_holm"`
	Effect     results.Number   `json:"effect_size"`

	pair
}

// A testMethod is a kind of test, which gives the meaning of its statistic and effect size.
type testMethod string

// The methods.
const (
	methodPairedT    testMethod = "paired t"
	methodSignedRank testMethod = "signed rank"
)

// Significant reports whether the corrected p-value is significant.
func (t pairedTest) Significant() bool { return t.PHolm.Significant() }

// falls reports a significant decrease. It uses the effect's sign, since the ranks and the mean may disagree.
func (t pairedTest) falls() bool { return t.Significant() && t.Effect < 0 }

// A pair is two indexes of a plan's conditions.
type pair struct{ baseline, condition int }

// pairsOf lists the design's comparisons, a factor at a time, and any more that the latency series need.
func pairsOf(plan design.Plan, allSeries []latencySeries) []pair {
	var pairs []pair
	add := func(baseline, condition int) {
		if !slices.Contains(pairs, pair{baseline, condition}) {
			// A latency series may need a pair the other way round.
			pairs = append(slices.DeleteFunc(pairs, func(p pair) bool { return p == pair{condition, baseline} }), pair{baseline, condition})
		}
	}
	varied := plan.With(design.Varied)
	for f, factor := range plan.Factors {
		for _, c := range varied {
			levels := slices.Clone(plan.Conditions[c].Levels)
			levels[f] = factor.Levels[0]
			baseline := varied[slices.IndexFunc(varied, func(b int) bool { return slices.Equal(plan.Conditions[b].Levels, levels) })]
			if baseline != c {
				add(baseline, c)
			}
		}
	}
	for i, baseline := range varied {
		for _, c := range varied[i+1:] {
			if plan.Analysis.Pairs == design.AllPairs {
				add(baseline, c)
			}
		}
	}
	for _, control := range plan.With(design.Control) {
		for _, c := range varied {
			add(control, c)
		}
	}
	for _, l := range allSeries {
		for _, c := range l.conditions[1:] {
			add(l.conditions[0], c)
		}
	}
	return pairs
}

func (s *dataset) tests(pairs []pair) []pairedTest {
	tests := []pairedTest{}
	for m, measure := range s.measures {
		method, run := methodPairedT, results.PairedT
		if measure.rating {
			method, run = methodSignedRank, results.SignedRank
		}
		for _, p := range lists.Where(pairs, func(p pair) bool { return measure.takenIn(s.plan, p.baseline) }) {
			differences := s.differences(m, p)
			result := run(differences)
			tests = append(tests, pairedTest{
				Measure: measure.name, Condition: s.plan.Conditions[p.condition].Name, Baseline: s.plan.Conditions[p.baseline].Name, pair: p,
				N: len(differences), Difference: results.Observe(differences).Estimate,
				Method: method, Statistic: result.Statistic, P: result.P, Effect: result.Effect,
			})
		}
	}
	for rest := tests; len(rest) > 0; {
		family := rest[:familySize(s.plan, rest)]
		rest = rest[len(family):]
		for i, p := range results.HolmCorrected(lists.Each(family, func(t pairedTest) results.Number { return t.P })) {
			family[i].PHolm = p
		}
	}
	return tests
}

// familySize returns how many of the tests Holm's method corrects together with the first.
func familySize(plan design.Plan, tests []pairedTest) int {
	return len(lists.Where(tests, func(t pairedTest) bool {
		return plan.Analysis.Family != design.EachMeasure || t.Measure == tests[0].Measure
	}))
}
