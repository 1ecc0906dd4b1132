package analysis

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results"
)

// A dataset is the data that goes into the analysis, after the exclusions.
type dataset struct {
	plan     design.Plan
	measures []measure
	// analysed are those with a trial that counts.
	analysed []store.Record
	// values is indexed by measure, condition and participant, as in analysed. A missing value is NaN.
	values [][][]float64
	// retried counts the trials that count and were not a first attempt.
	trials, retried int
	leftOut         []excludedAttempt
	// rules says what became of trials under other revisions of the rules, if there are any.
	rules string
}

// An excludedAttempt is an attempt that is not in the analysis. The practice never is, and is not listed.
type excludedAttempt struct {
	Participant int    `json:"participant"`
	Trial       int    `json:"trial"`
	Attempt     int    `json:"attempt"`
	Condition   string `json:"condition"`
	Reason      string `json:"reason"`
	Detail      string `json:"detail"`
}

func datasetOf(data store.Data, keepAll bool) dataset {
	s := dataset{plan: data.Plan, measures: measuresOf(data.Plan), leftOut: []excludedAttempt{}, rules: data.RulesNote(keepAll)}
	s.values = make([][][]float64, len(s.measures))
	for m := range s.values {
		s.values[m] = make([][]float64, len(s.plan.Conditions))
	}
	for _, record := range data.Records {
		var kept []store.Attempt
		for _, attempt := range record.Attempts {
			switch exclusion, out := data.Exclusion(record, attempt); {
			case attempt.Trial == 0:
			case out && (!keepAll || !attempt.Finished()):
				s.leftOut = append(s.leftOut, excludedAttempt{
					record.Number, attempt.Trial, attempt.Number, s.plan.Conditions[attempt.Condition].Name, exclusion.Reason, exclusion.Detail,
				})
			default:
				kept = append(kept, attempt)
			}
		}
		if kept != nil {
			s.add(record, kept)
		}
	}
	return s
}

func (s *dataset) add(record store.Record, kept []store.Attempt) {
	s.analysed = append(s.analysed, record)
	s.trials += len(kept)
	s.retried += len(lists.Where(kept, func(a store.Attempt) bool { return a.Number > 1 }))
	for m, measure := range s.measures {
		repeats := make([][]float64, len(s.plan.Conditions))
		for _, attempt := range kept {
			if x := measure.of(record, attempt); results.Number(x).Defined() {
				repeats[attempt.Condition] = append(repeats[attempt.Condition], x)
			}
		}
		for c, values := range repeats {
			s.values[m][c] = append(s.values[m][c], stat.Mean(values, nil))
		}
	}
}

// differences returns the paired difference of each participant who has a value in both conditions.
func (s *dataset) differences(m int, p pair) []float64 {
	differences := make([]float64, len(s.analysed))
	return defined(floats.SubTo(differences, s.values[m][p.condition], s.values[m][p.baseline]))
}
