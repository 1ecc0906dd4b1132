package analysis

import (
	"math"
	"slices"
	"strings"

	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results"
)

// A measure is a dependent variable: a number for each trial, or NaN where the trial has none.
type measure struct {
	// name is for files, label for tables and plots, and phrase for sentences.
	name, label, phrase string
	// unit follows a difference in a sentence.
	unit   string
	rating bool
	// share means that it is shown as a percentage.
	share bool
	of    func(store.Record, store.Attempt) float64
}

// The score is the first measure, and stands for performance.
const score = 0

func measuresOf(plan design.Plan) []measure {
	hits, perHit := plan.GameKind().HitsLabel, plan.GameKind().PerHitLabel
	measures := []measure{
		{
			name: "points", label: "Score", phrase: "the score", unit: " points",
			of: func(_ store.Record, a store.Attempt) float64 { return a.Points },
		},
		{
			name: "targets", label: hits, phrase: "the number of " + strings.ToLower(hits),
			of: func(_ store.Record, a store.Attempt) float64 { return float64(a.Hits) },
		},
		{
			name: "accuracy", label: "Accuracy %", phrase: "accuracy", unit: " percentage points", share: true,
			of: func(_ store.Record, a store.Attempt) float64 { return float64(a.Accuracy()) },
		},
		{
			name: "points_per_target", label: perHit, phrase: "the " + strings.ToLower(perHit), unit: " points",
			of: func(_ store.Record, a store.Attempt) float64 { return float64(a.PointsPerHit()) },
		},
	}
	for _, q := range plan.Asked(design.AfterTrial) {
		if q.Kind == design.Scale {
			measures = append(measures, measure{name: "rating." + q.Name, label: q.Name, phrase: "the rating of " + q.Name, rating: true, of: ratingOf(q.Name)})
		}
	}
	return measures
}

func ratingOf(question string) func(store.Record, store.Attempt) float64 {
	return func(record store.Record, attempt store.Attempt) float64 {
		i := slices.IndexFunc(record.Answers, func(a store.StepAnswer) bool { return a.Trial == attempt.Trial && a.Question == question })
		if i < 0 || record.Answers[i].Rating == 0 {
			return math.NaN()
		}
		return float64(record.Answers[i].Rating)
	}
}

// takenIn reports whether a condition's trials have the measure.
func (m measure) takenIn(plan design.Plan, condition int) bool {
	return !m.rating || plan.AsksAfter(condition)
}

// shown converts an estimate to the unit of the measure's label.
func (m measure) shown(e results.Estimate) results.Estimate {
	if m.share {
		return e.Per(0.01)
	}
	return e
}
