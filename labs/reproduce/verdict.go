package reproduce

import (
	"fmt"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// A verdict is what the data says of a claim.
type verdict string

const (
	holds       verdict = "holds"
	holdsInPart verdict = "holds in part"
	fails       verdict = "does not hold"
	undecidable verdict = "cannot be decided from the paper"
	// tooFewGames stands in when a rule lacks a figure, which takes a run of very few games.
	tooFewGames verdict = "too few games to say"
)

// A claim is one statement of the paper, in our words.
type claim struct {
	Section string `json:"section"`
	Says    string `json:"claim"`
	Paper   string `json:"paper"`
	Ours    string `json:"ours"`
	judgement
	// Calibrated means that our rules were chosen to make it hold.
	Calibrated bool `json:"calibrated"`
}

// A judgement is a verdict, and the rule that gave it.
type judgement struct {
	Rule    string  `json:"rule"`
	Verdict verdict `json:"verdict"`
}

// The three rules below are all there are, so that no claim has thresholds cut to fit it.

// near judges a figure that the paper gives.
func near(ours, paper results.Number) judgement {
	j := judgement{"Holds within 10% of the paper's figure, and in part within a factor of two.", fails}
	switch ratio := ours / paper; {
	case !ratio.Defined():
		j.Verdict = tooFewGames
	case ratio >= 0.9 && ratio <= 1.1:
		j.Verdict = holds
	case ratio >= 0.5 && ratio <= 2:
		j.Verdict = holdsInPart
	}
	return j
}

// A count is how many cases bear a statement out.
type count struct{ yes, of int }

func countOf[Case any](cases []Case, test func(Case) bool) count {
	return count{len(lists.Where(cases, test)), len(cases)}
}

func (c count) String() string { return fmt.Sprintf("%d of %d", c.yes, c.of) }

func (c count) share() results.Number { return results.Number(c.yes) / results.Number(c.of) }

// generally judges a statement about many cases, by a test of each.
func generally(share results.Number, test string) judgement {
	j := judgement{"Test: " + test + ". Holds in 90% of cases or more, and in part in half or more.", fails}
	switch {
	case !share.Defined():
		j.Verdict = tooFewGames
	case share >= 0.9:
		j.Verdict = holds
	case share >= 0.5:
		j.Verdict = holdsInPart
	}
	return j
}

// given judges a statement of one or two parts, each true or not.
func given(test string, parts ...bool) judgement {
	j := judgement{"Holds if " + test + ".", fails}
	if len(parts) > 1 {
		j.Rule = "Holds if " + test + ", and in part if one of these is so."
	}
	switch {
	case !slices.Contains(parts, false):
		j.Verdict = holds
	case slices.Contains(parts, true):
		j.Verdict = holdsInPart
	}
	return j
}

func beyondTheData(why string) judgement { return judgement{why, undecidable} }

// needing returns the judgement, unless a figure that it rests on is undefined.
func (j judgement) needing(figures ...results.Number) judgement {
	if slices.ContainsFunc(figures, func(n results.Number) bool { return !n.Defined() }) {
		j.Verdict = tooFewGames
	}
	return j
}

func isSignificant(gain results.Gain) bool { return gain.P.Significant() }

func percent(share results.Number) string {
	if !share.Defined() {
		return "an unknown share"
	}
	return present.Fixed(100*share, 0) + "%"
}

func fromTo(numbers []results.Number, write func(results.Number) string) string {
	return write(quantile(0, numbers)) + " to " + write(quantile(1, numbers))
}

func decimals(n int) func(results.Number) string {
	return func(x results.Number) string { return present.Fixed(x, n) }
}
