package analysis

import (
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results"
)

// A ratingCounts is the answers to a five-point question that is asked once.
type ratingCounts struct {
	Question string `json:"question"`
	N        int    `json:"n"`
	results.Estimate
	Median results.Number `json:"median"`
	// Counts has how many answered 1, 2 and so on.
	Counts [design.ScalePoints]int `json:"counts"`
}

func tallies(plan design.Plan, records []store.Record) []ratingCounts {
	all := []ratingCounts{}
	for _, q := range lists.Where(plan.Questions, func(q design.Question) bool { return q.Kind == design.Scale && q.When != design.AfterTrial }) {
		tally := ratingCounts{Question: q.Name, Median: results.Undefined()}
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

// A freeText is a free-text answer.
type freeText struct {
	participant int
	// analysed means that they have a trial that counts.
	analysed bool
	store.StepAnswer
}

// freeTextsOf returns everyone's free-text answers, since those whose trials do not count may well say why.
func freeTextsOf(records, analysed []store.Record) []freeText {
	var all []freeText
	for _, record := range records {
		counts := slices.ContainsFunc(analysed, func(r store.Record) bool { return r.Number == record.Number })
		for _, answer := range lists.Where(record.Answers, func(a store.StepAnswer) bool { return a.Text != "" }) {
			all = append(all, freeText{record.Number, counts, answer})
		}
	}
	return all
}
