package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

// marked adds "(simulated)" to the title of a dry run's table or figure, since either may be copied out alone.
func (a Analysis) marked(title string) string {
	if a.Simulated {
		return title + " (simulated)"
	}
	return title
}

func (a Analysis) table(columns ...table.Column) table.Table {
	columns[0].Header = a.marked(columns[0].Header)
	return columns
}

func (a Analysis) ofKind(rating bool) []measure {
	return lists.Where(a.measures, func(m measure) bool { return m.rating == rating })
}

func (a Analysis) meansTable(measures []measure) table.Table {
	rows := a.meansOf(measures[0])
	columns := []table.Column{
		present.WordsOf("Condition", rows, func(m Mean) string { return a.label(m.Condition) }),
		present.ColumnOf("n", rows, func(row Mean) string {
			counts := lists.Each(measures, func(m measure) int {
				return a.meansOf(m)[slices.IndexFunc(rows, func(r Mean) bool { return r.condition == row.condition })].N
			})
			if slices.Min(counts) == slices.Max(counts) {
				return strconv.Itoa(counts[0])
			}
			return fmt.Sprintf("%d–%d", slices.Min(counts), slices.Max(counts))
		}),
	}
	for _, m := range measures {
		columns = append(columns, present.EstimateColumn(m.label, lists.Each(a.meansOf(m), func(mean Mean) results.Estimate { return m.shown(mean.Estimate) })))
	}
	return a.table(columns...)
}

func (a Analysis) pairColumns(tests []pairedTest) []table.Column {
	against := present.WordsOf("Against", tests, func(t pairedTest) string { return a.label(t.Baseline) })
	against.Names = true
	return []table.Column{present.WordsOf("Condition", tests, func(t pairedTest) string { return a.label(t.Condition) }), against}
}

func (m measure) differences(header string, tests []pairedTest) table.Column {
	estimates := lists.Each(tests, func(t pairedTest) results.Estimate { return m.shown(t.Difference) })
	return present.Signed(present.EstimateColumn(header, estimates), estimates)
}

func star(t pairedTest) string {
	if t.Significant() {
		return " *"
	}
	return "  "
}

// overviewTable has each comparison's differences, with no more of its tests than a star.
func (a Analysis) overviewTable(measures []measure) table.Table {
	columns := a.pairColumns(a.testsOf(measures[0]))
	for _, m := range measures {
		column := m.differences(m.label, a.testsOf(m))
		for i, test := range a.testsOf(m) {
			column.Cells[i] += star(test)
		}
		columns = append(columns, column)
	}
	return a.table(columns...)
}

func (a Analysis) testsTable(m measure) table.Table {
	tests, statistic, decimals, effect := a.testsOf(m), "t", 2, "Cohen's d"
	if m.rating {
		statistic, decimals, effect = "W+", 1, "Rank-biserial r"
	}
	return a.table(append(a.pairColumns(tests),
		present.ColumnOf("n", tests, func(t pairedTest) string { return strconv.Itoa(t.N) }),
		m.differences("Difference", tests),
		present.ColumnOf(statistic, tests, func(t pairedTest) string { return present.Fixed(t.Statistic, decimals) }),
		present.ColumnOf(effect, tests, func(t pairedTest) string { return present.Fixed(t.Effect, 2) }),
		present.ColumnOf("p", tests, func(t pairedTest) string { return present.PValue(t.P) }),
		present.ColumnOf("Holm's p", tests, func(t pairedTest) string { return present.PValue(t.PHolm) }),
		present.WordsOf("Significant", tests, func(t pairedTest) string { return prose.Either(t.Significant(), "yes", "") }),
	)...)
}

func (a Analysis) labelOf(name string) string {
	return a.measures[slices.IndexFunc(a.measures, func(m measure) bool { return m.name == name })].label
}

func (a Analysis) seriesLabeller() func(string) string {
	return table.Labeller(lists.Each(a.Onsets, func(o fallOnset) string { return o.Series })...)
}

func (a Analysis) onsetsTable() table.Table {
	columns := []table.Column{
		present.WordsOf("Measure", a.Onsets, func(o fallOnset) string { return a.labelOf(o.Measure) }),
		present.ColumnOf("From ms", a.Onsets, func(o fallOnset) string { return present.Plain(o.BaselineMS) }),
		present.ColumnOf("First falls at ms", a.Onsets, func(o fallOnset) string {
			if !o.FirstFallMS.Defined() {
				return "no fall shown"
			}
			return present.Plain(float64(o.FirstFallMS))
		}),
		present.ColumnOf("Halfway down at ms", a.Onsets, func(o fallOnset) string { return present.Fixed(o.HalfwayMS, 0) }),
	}
	if a.Onsets[0].Series != "" {
		label := a.seriesLabeller()
		columns[0].Names = true
		columns = slices.Insert(columns, 0, present.WordsOf("Series", a.Onsets, func(o fallOnset) string { return label(o.Series) }))
	}
	return a.table(columns...)
}

func (a Analysis) talliesTable() table.Table {
	columns := []table.Column{
		present.WordsOf("Question", a.Questions, func(t ratingCounts) string { return t.Question }),
		present.ColumnOf("n", a.Questions, func(t ratingCounts) string { return strconv.Itoa(t.N) }),
		present.EstimateColumn("Mean", lists.Each(a.Questions, func(t ratingCounts) results.Estimate { return t.Estimate })),
		present.ColumnOf("Median", a.Questions, func(t ratingCounts) string { return present.Fixed(t.Median, 1) }),
	}
	for i := range design.ScalePoints {
		columns = append(columns, present.ColumnOf(fmt.Sprint("Said ", i+1), a.Questions, func(t ratingCounts) string { return strconv.Itoa(t.Counts[i]) }))
	}
	return a.table(columns...)
}

func (a Analysis) questionsTable() table.Table {
	questions := a.plan.Questions
	return table.Table{
		present.WordsOf("Question", questions, func(q design.Question) string { return q.Name }),
		present.WordsOf("Asked", questions, func(q design.Question) string {
			return map[design.When]string{design.AtStart: "at the start", design.AfterTrial: "after each trial", design.AtEnd: "at the end"}[q.When]
		}),
		present.WordsOf("Wording", questions, func(q design.Question) string { return q.Text }),
		present.WordsOf("1", questions, func(q design.Question) string { return q.Low }),
		present.WordsOf("5", questions, func(q design.Question) string { return q.High }),
	}
}

func (a Analysis) freeTextTable() table.Table {
	answers := present.WordsOf("Answer", a.freeTexts, func(w freeText) string { return w.Text })
	answers.Verbatim = true
	return a.table(
		present.WordsOf("Participant", a.freeTexts, func(w freeText) string {
			return strconv.Itoa(w.participant) + prose.Either(w.analysed, "", " (no trial counts)")
		}),
		present.WordsOf("Question", a.freeTexts, func(w freeText) string {
			if w.Asks == design.AfterTrial {
				return fmt.Sprintf("%s, after %s", w.Question, a.plan.Conditions[w.Condition].Name)
			}
			return w.Question
		}),
		answers,
	)
}

func (a Analysis) reasonsTable() table.Table {
	reasons := slices.Compact(slices.Sorted(slices.Values(lists.Each(a.LeftOut, func(l excludedAttempt) string { return l.Reason }))))
	return a.table(
		present.WordsOf("Left out", reasons, func(reason string) string { return reason }),
		present.ColumnOf("Attempts", reasons, func(reason string) string {
			return present.Count(len(lists.Where(a.LeftOut, func(l excludedAttempt) bool { return l.Reason == reason })))
		}),
	)
}

func (a Analysis) leftOutTable() table.Table {
	return a.table(
		present.ColumnOf("Participant", a.LeftOut, func(l excludedAttempt) string { return strconv.Itoa(l.Participant) }),
		present.ColumnOf("Trial", a.LeftOut, func(l excludedAttempt) string { return strconv.Itoa(l.Trial) }),
		present.ColumnOf("Attempt", a.LeftOut, func(l excludedAttempt) string { return strconv.Itoa(l.Attempt) }),
		present.WordsOf("Condition", a.LeftOut, func(l excludedAttempt) string { return l.Condition }),
		present.WordsOf("Reason", a.LeftOut, func(l excludedAttempt) string { return l.Reason }),
		present.WordsOf("Detail", a.LeftOut, func(l excludedAttempt) string { return cmp.Or(l.Detail, present.None) }),
	)
}
