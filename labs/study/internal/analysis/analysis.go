// Package analysis turns a study's data into means, tests and a report.
//
// The unit is the participant: repeats of a condition are averaged first, and every test is paired.
package analysis

import (
	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

// An Analysis is also the JSON document, whose fields scripts rely on.
type Analysis struct {
	FormatVersion int    `json:"format_version"`
	Title         string `json:"title"`
	Simulated     bool   `json:"simulated"`
	// KeepAll means that no finished trial was left out.
	KeepAll      bool      `json:"keep_all"`
	Participants headcount `json:"participants"`
	Trials       int       `json:"trials"`
	Conclusion   string    `json:"conclusion"`

	Means     []Mean            `json:"means"`
	Tests     []pairedTest      `json:"tests"`
	Onsets    []fallOnset       `json:"onsets"`
	Questions []ratingCounts    `json:"questions"`
	LeftOut   []excludedAttempt `json:"left_out"`
	Notes     []string          `json:"notes"`

	plan      design.Plan
	measures  []measure
	freeTexts []freeText
	// label shortens the name of a condition.
	label func(string) string
}

// A headcount counts participants. Those who withdrew are in no other count.
type headcount struct {
	Started   int `json:"started"`
	Finished  int `json:"finished"`
	Analysed  int `json:"analysed"`
	Withdrawn int `json:"withdrawn"`
}

// A Mean is one measure in one condition, over N participants.
type Mean struct {
	Measure   string `json:"measure"`
	Condition string `json:"condition"`
	N         int    `json:"n"`
	results.Estimate
	SD results.Number `json:"sd"`

	condition int
}

// Of analyses the data. With keepAll, it takes every trial that was played to its end, whoever played it and however it ran.
func Of(data store.Data, keepAll bool) Analysis {
	s := datasetOf(data, keepAll)
	a := Analysis{
		FormatVersion: present.FormatVersion, Title: data.Plan.Study.Title, Simulated: data.Simulated, KeepAll: keepAll,
		Participants: headcount{Started: len(data.Records), Finished: data.Finished(), Analysed: len(s.analysed), Withdrawn: data.Withdrawn},
		Trials:       s.trials, LeftOut: s.leftOut, plan: data.Plan, measures: s.measures,
		label: table.Labeller(lists.Each(data.Plan.Conditions, func(c design.Condition) string { return c.Name })...),
	}
	for m, measure := range s.measures {
		for _, c := range lists.Where(data.Plan.With(design.Control, design.Varied), func(c int) bool { return measure.takenIn(data.Plan, c) }) {
			o := results.Observe(defined(s.values[m][c]))
			a.Means = append(a.Means, Mean{measure.name, data.Plan.Conditions[c].Name, o.N, o.Estimate, o.SD, c})
		}
	}
	allSeries := latencySeriesOf(data.Plan)
	a.Tests = s.tests(pairsOf(data.Plan, allSeries))
	a.Onsets = s.onsets(allSeries, a.Tests)
	a.Questions, a.freeTexts = tallies(data.Plan, s.analysed), freeTextsOf(data.Records, s.analysed)
	a.Conclusion, a.Notes = a.conclusion(), a.notes(s)
	return a
}

func defined(values []float64) []float64 {
	return lists.Where(values, func(x float64) bool { return results.Number(x).Defined() })
}

func (a Analysis) meansOf(m measure) []Mean {
	return lists.Where(a.Means, func(mean Mean) bool { return mean.Measure == m.name })
}

func (a Analysis) testsOf(m measure) []pairedTest {
	return lists.Where(a.Tests, func(test pairedTest) bool { return test.Measure == m.name })
}
