package analysis

import (
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results"
)

// A Tally is the answers to a five-point question that is asked once.
type Tally struct {
	Question string `json:"question"`
	N        int    `json:"n"`
	results.Estimate
	Median results.Number `json:"median"`
	// Counts has how many answered 1, 2 and so on.
	Counts [design.ScalePoints]int `json:"counts"`
}

func tallies(plan design.Plan, records []store.Record) []Tally {
	all := []Tally{}
	for _, q := range lists.Where(plan.Questions, func(q design.Question) bool { return q.Kind == design.Scale && q.When != design.AfterTrial }) {
		tally := Tally{Question: q.Name, Median: results.Undefined()}
		var ratings []float64
		for _, record := range records {
			for _, answer := range lists.Where(record.Answers, func(a store.StepAnswer) bool { return a.Question == q.Name && a.Rating > 0 }) {
				ratings = append(ratings, float64(answer.Rating))
				tally.Counts[answer.Rating-1]++
			}
		}
		tally.N, tally.Estimate = len(ratings), results.Observe(ratings).Estimate
		if tally.N > 0 {
			slices.Sort(ratings)
			tally.Median = results.Number(ratings[(tally.N-1)/2]+ratings[tally.N/2]) / 2
		}
		all = append(all, tally)
	}
	return all
}

// written is a free-text answer.
type written struct {
	participant int
	// analysed means that they have a trial that counts.
	analysed bool
	store.StepAnswer
}

// writtenBy returns everyone's, since those whose trials do not count may well say why.
func writtenBy(records, analysed []store.Record) []written {
	var all []written
	for _, record := range records {
		counts := slices.ContainsFunc(analysed, func(r store.Record) bool { return r.Number == record.Number })
		for _, answer := range lists.Where(record.Answers, func(a store.StepAnswer) bool { return a.Text != "" }) {
			all = append(all, written{record.Number, counts, answer})
		}
	}
	return all
}
