package analysis

import (
	"fmt"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

func (a Analysis) heading() table.Paragraph {
	who, count := "participant", a.Participants
	if a.Simulated {
		who = "model player"
	}
	return table.Paragraph(fmt.Sprintf("%s: %s from %s. Started: %d; finished: %d; withdrawn and deleted: %d. ± is a 95%% interval.",
		a.marked(table.Label(a.Title)), present.Counted(a.Trials, "trial"), present.Counted(count.Analysed, who), count.Started, count.Finished, count.Withdrawn))
}

// starsKey explains the marks in the tables of differences.
func (a Analysis) starsKey() table.Paragraph {
	if !a.hasTested() {
		return "There are too few participants for any test."
	}
	return table.Paragraph(fmt.Sprintf("Significant differences: %d of %d. They are marked *, for p < %v after Holm's correction %s.",
		len(lists.Where(a.Tests, pairedTest.Significant)), len(a.Tests), results.Alpha, a.family()))
}

func (a Analysis) family() string {
	if a.plan.Analysis.Family == design.EachMeasure {
		return "for the tests of each measure"
	}
	return fmt.Sprintf("for all %s", present.Counted(a.familySize(), "test"))
}

// onsetVerdicts compares where each rating and the score fall. McNeil and Beyler's sixth hypothesis is that enjoyment falls first.
func (a Analysis) onsetVerdicts() table.Page {
	var verdicts []string
	label := a.seriesLabeller()
	for onsets := range slices.Chunk(a.Onsets, len(a.measures)) {
		for m, onset := range onsets {
			if a.measures[m].rating {
				series := prose.Either(onset.Series != "", "In the series "+label(onset.Series)+", the", "The")
				verdicts = append(verdicts, series+" rating of "+a.measures[m].label+" "+against(onset, onsets[score])+leadOf(onset.Lead))
			}
		}
	}
	return present.Paragraphs("", verdicts)
}

func against(rating, score fallOnset) string {
	ours, its := rating.FirstFallMS, score.FirstFallMS
	switch {
	case !ours.Defined() && !its.Defined():
		return "shows no fall, and nor does the score."
	case !ours.Defined():
		return fmt.Sprintf("shows no fall, while the score first falls at %v ms.", its)
	case !its.Defined():
		return fmt.Sprintf("first falls at %v ms, while the score shows no fall.", ours)
	case ours == its:
		return fmt.Sprintf("first falls at %v ms, as the score does.", ours)
	}
	return fmt.Sprintf("first falls at %v ms, %s the score at %v ms.", ours, prose.Either(ours < its, "before", "after"), its)
}

func leadOf(lead bootstrapInterval) string {
	if !lead.Low.Defined() {
		return ""
	}
	order := "so which comes first is not settled"
	if lead.Low > 0 || lead.High < 0 {
		order = prose.Either(lead.Low > 0, "so it falls sooner", "so it falls later")
	}
	return fmt.Sprintf(" At halfway down it leads the score by %.0f ms (95%% interval %.0f to %.0f), %s.", lead.Estimate, lead.Low, lead.High, order)
}

const onsetMethod = "A measure first falls at the lowest latency at which it is significantly under its value at the lowest of all. " +
	"A noisy measure gets there late for its noise alone, so the halfway point is the fairer race: the latency at which the mean has made half of its whole fall. " +
	"The interval of a rating's lead comes from resampling participants, and is not corrected."

func (a Analysis) method() table.Page {
	plan, rules := a.plan, a.plan.Analysis
	game := plan.GameKind().Name
	order := map[design.Order]string{
		design.Fixed: "one fixed order", design.Shuffled: "an order shuffled for each",
		design.LatinSquare: fmt.Sprintf("a balanced Latin square of %s", present.Counted(plan.Rows(), "row")),
	}[plan.Study.Order]
	var before string
	if openers := plan.With(design.Practice, design.Control); openers != nil {
		before = ", after the " + strings.Join(lists.Each(openers, func(c int) string { return plan.Conditions[c].Name }), " and the ")
	}
	factors := lists.Each(plan.Factors, func(f design.Factor) string { return fmt.Sprintf("%s (%s)", f.Key, strings.Join(f.Levels, ", ")) })
	return present.Paragraphs("", []string{
		fmt.Sprintf("Each participant was to play %s of %s, blind to the condition. The conditions cross %s, and each came %s, in %s%s. Latency is the round trip.",
			present.Counted(plan.Trials(), "trial"), game, strings.Join(factors, " with "), present.Counted(plan.Study.Repeats, "time"), order, before),
		"Each participant gives one value for each condition: the mean of its trials. Accuracy is hits over shots, and needs a shot; the score for each hit needs a hit. " +
			"Intervals are Student's, over participants, and are not corrected. " +
			"Those of the means include the differences between people, so two may overlap though the paired difference is clear.",
		fmt.Sprintf("Performance is tested by paired two-tailed t-tests, with n − 1 degrees of freedom; "+
			"Cohen's d is the mean difference over the differences' standard deviation. "+
			"Ratings are tested by Wilcoxon's signed-rank test, without the zero differences, "+
			"and exactly for up to %d others; W+ sums the positive ranks. Holm's correction is %s.",
			results.MostExactRanks, a.family()),
		fmt.Sprintf("The design leaves out broken attempts; participants who have not finished; "+
			"and trials whose median round trip was more than %v ms, plus the jitter, from the target "+
			"(or over %v ms where none was added), that ran at under %v frames a second, or that had a frame of over %v ms.",
			rules.LatencyToleranceMS, rules.MaxUnheldMS, rules.MinFPS, rules.MaxStallMS),
	})
}
