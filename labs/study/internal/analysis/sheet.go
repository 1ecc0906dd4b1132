package analysis

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results"
)

// A sheet is the data that goes into the analysis.
type sheet struct {
	plan     design.Plan
	measures []measure
	// analysed are those with a trial that counts.
	analysed []store.Record
	// values is by measure, condition and place in analysed. It is NaN where there is none.
	values [][][]float64
	// retried counts the trials that count and were not a first attempt.
	trials, retried int
	leftOut         []LeftOut
	// rules says what became of trials under other revisions of the rules, if there are any.
	rules string
}

// LeftOut is an attempt that is not in the analysis. The practice never is, and is not listed.
type LeftOut struct {
	Participant int    `json:"participant"`
	Trial       int    `json:"trial"`
	Attempt     int    `json:"attempt"`
	Condition   string `json:"condition"`
	Reason      string `json:"reason"`
	Detail      string `json:"detail"`
}

func sheetOf(data store.Data, keepAll bool) sheet {
	s := sheet{plan: data.Plan, measures: measuresOf(data.Plan), leftOut: []LeftOut{}, rules: data.RulesNote(keepAll)}
	s.values = make([][][]float64, len(s.measures))
	for m := range s.values {
		s.values[m] = make([][]float64, len(s.plan.Conditions))
	}
	for _, record := range data.Records {
		var kept []store.Attempt
		for _, attempt := range record.Attempts {
			switch miss, out := data.Exclusion(record, attempt); {
			case attempt.Trial == 0:
			case out && (!keepAll || !attempt.Finished()):
				s.leftOut = append(s.leftOut, LeftOut{record.Number, attempt.Trial, attempt.Number, s.plan.Conditions[attempt.Condition].Name, miss.Reason, miss.Detail})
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

func (s *sheet) add(record store.Record, kept []store.Attempt) {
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

// differences has one for each participant with a value in both conditions.
func (s *sheet) differences(m int, p pair) []float64 {
	differences := make([]float64, len(s.analysed))
	return defined(floats.SubTo(differences, s.values[m][p.condition], s.values[m][p.baseline]))
}
