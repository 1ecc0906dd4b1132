package reproduce

import (
	"fmt"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/table"
)

type document struct {
	FormatVersion int              `json:"format_version"`
	Games         int              `json:"games"`
	Seed          uint64           `json:"seed"`
	Claims        []claim          `json:"claims"`
	Gains         []present.Record `json:"gains"`
	// Hypotheses are McNeil and Beyler's.
	Hypotheses []hypothesis `json:"simulated_hypotheses"`
	Notes      []string     `json:"notes"`
}

// Report returns the summary, and the full report as its web page.
func (s *Study) Report() report.Report {
	claims, notes := s.claims(), s.notes()
	gains := lists.Each(s.policyPairs(), func(c policyPair) present.Record {
		return append(present.Record{present.TextCell("experiment", c.name)}, c.cells()...)
	})
	page := table.Page{
		table.Paragraph(s.scale() + " ± is a 95% interval."),
		table.Table{
			present.WordsOf("Section", claims, func(c claim) string { return c.Section }),
			present.WordsOf("The paper's claim", claims, func(c claim) string { return c.Says }),
			present.WordsOf("Verdict", claims, shortVerdict),
		},
		table.Paragraph(tally(claims) + " A star marks those that our rules were calibrated to. The report gives each claim's figures and rule."),
		s.gainsTable(),
		table.Paragraph(s.headline()),
		table.Paragraph(s.targets.scale()),
		s.targets.verdictsTable(),
	}
	return report.Of(present.Parts{
		Page:     present.Ready(append(page, present.Paragraphs("Note: ", notes)...)),
		Document: present.Ready[any](document{present.FormatVersion, s.games, s.seed, claims, gains, s.targets.hypotheses(), notes}),
		Records:  present.Ready(lists.Each(claims, claimRecord)),
		Web:      s.webPage,
		Notes:    notes,
	})
}

func shortVerdict(c claim) string {
	switch {
	case c.Verdict == undecidable:
		return "cannot be decided"
	case c.Calibrated:
		return string(c.Verdict) + " *"
	}
	return string(c.Verdict)
}

func claimRecord(c claim) present.Record {
	return present.Record{
		present.TextCell("section", c.Section), present.TextCell("claim", c.Says), present.TextCell("paper", c.Paper), present.TextCell("ours", c.Ours),
		present.TextCell("rule", c.Rule), present.TextCell("verdict", string(c.Verdict)),
		present.BoolCell("calibrated", c.Calibrated),
	}
}

func (s *Study) notes() []string {
	notes := []string{"We follow the paper's text, and have not seen its plots or its source code."}
	if s.games < paperGames {
		notes = append(notes, fmt.Sprintf("With %s a condition, chance sways the verdicts, and weakens every correlation. The paper's sweep has 1,000.",
			present.Counted(s.games, "game")))
	}
	return notes
}

func (s *Study) scale() string {
	const secondsInYear = 365.25 * 24 * 3600
	return fmt.Sprintf("%s, or %.1f years of play: the same %s under each condition, seed %d.",
		present.Counted(s.played, "game"), float64(s.played)*gameSeconds/secondsInYear, present.Count(s.games), s.seed)
}

func tally(claims []claim) string {
	var parts []string
	for _, v := range []verdict{holds, holdsInPart, fails, undecidable, tooFewGames} {
		if n := countOf(claims, func(c claim) bool { return c.Verdict == v }).yes; n > 0 {
			parts = append(parts, fmt.Sprintf("%q for %d", v, n))
		}
	}
	return fmt.Sprintf("Of %d claims, the verdict is %s.", len(claims), prose.List(parts, "and"))
}

func (s *Study) headline() string {
	text := fmt.Sprintf("At damage 16, priority gains %s in the paper's experiment, %s with no gap, and %s when saucers survive hits.",
		percentGained(s.queues[asInPaper].heaviest()), percentGained(s.queues[noGap].heaviest()), percentGained(s.queues[surviving].heaviest()))
	if isSignificant(s.queues[noGap].heaviest().gain) && s.keptBy(noGap) > 0.5 && s.keptBy(surviving) < 0.1 {
		text += " So that gain is a matter of which bullet takes the kill, and hardly of delay."
	}
	return text + fmt.Sprintf(" In salvo with surviving saucers, where only delay counts, it gains %s.", percentGained(s.salvos[salvoSurviving]))
}

func (s *Study) policyPairs() []policyPair {
	return slices.Concat(lists.Each(s.queues, queueVariant.heaviest), s.salvos)
}

func (s *Study) gainsTable() table.Table {
	pairs := s.policyPairs()
	column := func(of func(policyPair) results.Estimate) []results.Estimate { return lists.Each(pairs, of) }
	fifo := column(func(c policyPair) results.Estimate { return c.fifo })
	priority := column(func(c policyPair) results.Estimate { return c.priority })
	percents := column(func(c policyPair) results.Estimate { return c.gain.Percent })
	return table.Table{
		present.WordsOf("Experiment (Figure 7 at damage 16)", pairs, func(c policyPair) string { return c.name }),
		present.Signed(present.EstimateColumn("Priority's\ngain %", percents), percents),
		present.EstimateColumn("Points a game\nFIFO", fifo, priority),
		present.EstimateColumn("Points a game\npriority", priority, fifo),
	}
}
