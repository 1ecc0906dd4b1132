package analysis

import (
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results"
)

// A Test compares a condition with a baseline on one measure, over the N participants who have both.
type Test struct {
	Measure    string           `json:"measure"`
	Condition  string           `json:"condition"`
	Baseline   string           `json:"baseline"`
	N          int              `json:"n"`
	Difference results.Estimate `json:"difference"`
	Method     Method           `json:"method"`
	Statistic  results.Number   `json:"statistic"`
	P          results.Number   `json:"p"`
	PHolm      results.Number   `json:"p_holm"`
	Effect     results.Number   `json:"effect_size"`

	pair
}

// A Method is a kind of test, which gives the meaning of its statistic and effect size.
type Method string

// The methods.
const (
	PairedT    Method = "paired t"
	SignedRank Method = "signed rank"
)

// Significant goes by the corrected p.
func (t Test) Significant() bool { return t.PHolm.Significant() }

// falls goes by the effect, since ranks and the mean may disagree in sign.
func (t Test) falls() bool { return t.Significant() && t.Effect < 0 }

// A pair is two indexes of a plan's conditions.
type pair struct{ baseline, condition int }

// pairsOf lists the design's comparisons, a factor at a time, and any more that the ladders need.
func pairsOf(plan design.Plan, ladders []ladder) []pair {
	var pairs []pair
	add := func(baseline, condition int) {
		if !slices.Contains(pairs, pair{baseline, condition}) {
			// A ladder may need one the other way round.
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
	for _, l := range ladders {
		for _, c := range l.conditions[1:] {
			add(l.conditions[0], c)
		}
	}
	return pairs
}

func (s *sheet) tests(pairs []pair) []Test {
	tests := []Test{}
	for m, measure := range s.measures {
		method, run := PairedT, results.PairedT
		if measure.rating {
			method, run = SignedRank, results.SignedRank
		}
		for _, p := range lists.Where(pairs, func(p pair) bool { return measure.takenIn(s.plan, p.baseline) }) {
			differences := s.differences(m, p)
			result := run(differences)
			tests = append(tests, Test{
				Measure: measure.name, Condition: s.plan.Conditions[p.condition].Name, Baseline: s.plan.Conditions[p.baseline].Name, pair: p,
				N: len(differences), Difference: results.Observe(differences).Estimate,
				Method: method, Statistic: result.Statistic, P: result.P, Effect: result.Effect,
			})
		}
	}
	for rest := tests; len(rest) > 0; {
		family := rest[:familySize(s.plan, rest)]
		rest = rest[len(family):]
		for i, p := range results.HolmCorrected(lists.Each(family, func(t Test) results.Number { return t.P })) {
			family[i].PHolm = p
		}
	}
	return tests
}

// familySize returns that of the first test's family.
func familySize(plan design.Plan, tests []Test) int {
	return len(lists.Where(tests, func(t Test) bool { return plan.Analysis.Family != design.EachMeasure || t.Measure == tests[0].Measure }))
}
