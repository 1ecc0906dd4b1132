package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

// batchPolicy does not reorder. It puts every waiting command in one packet.
const batchPolicy = "batch"

// A standing is a policy's or a player's place in a comparison.
type standing struct {
	Rank   int              `json:"rank"`
	Policy string           `json:"policy,omitempty"`
	Player string           `json:"player,omitempty"`
	Points results.Estimate `json:"points"`
	// PHolmNext is the corrected p-value against the policy ranked next.
	PHolmNext results.Number `json:"p_holm_next"`
	run       int
}

func (s standing) name() string { return s.Policy + s.Player }

func rankingOf(c results.Comparison) []standing {
	ranking := make([]standing, len(c.Runs))
	for i, run := range c.Runs {
		ranking[i] = standing{Policy: run.Policy, Points: run.Points, PHolmNext: results.Undefined(), run: i}
		if run.ByPlayer {
			ranking[i].Policy, ranking[i].Player = "", run.Player
		}
	}
	slices.SortStableFunc(ranking, func(a, b standing) int { return cmp.Compare(b.Points.Mean, a.Points.Mean) })
	for i := range ranking {
		ranking[i].Rank = i + 1
		if i > 0 {
			ranking[i-1].PHolmNext = pHolm(c, ranking[i-1], ranking[i])
			if ranking[i].Points.Mean == ranking[i-1].Points.Mean {
				ranking[i].Rank = ranking[i-1].Rank
			}
		}
	}
	return ranking
}

func pHolm(c results.Comparison, a, b standing) results.Number {
	for _, pair := range c.Pairs {
		if pair.Baseline == a.name() && pair.Rival() == b.name() || pair.Baseline == b.name() && pair.Rival() == a.name() {
			return pair.PHolm
		}
	}
	return results.Undefined()
}

// rankingTables returns the tables of a comparison of three or more.
func rankingTables(c results.Comparison, ranking []standing) table.Page {
	baseline, words := c.Runs[0].Name(), termsOf(c.Runs[0])
	differences := withBaseline(c.Differences)
	difference := func(s standing) results.Difference { return differences[s.run] }
	gains := func(header string, of func(results.Difference) results.Gain) table.Column {
		figures := lists.Each(ranking, func(s standing) results.Estimate { return of(difference(s)).Percent })
		// A baseline that cannot be told from zero gives no percentages.
		if !slices.ContainsFunc(figures, func(e results.Estimate) bool { return e.Mean.Defined() }) {
			header = strings.Replace(header, "%", words.gainUnit, 1)
			figures = lists.Each(ranking, func(s standing) results.Estimate { return of(difference(s)).Points })
		}
		return present.Signed(present.EstimateColumn(header, figures), figures)
	}
	names := present.WordsOf(words.header, ranking, standing.name)
	page := table.Page{table.Table{
		names,
		present.ColumnOf("Rank", ranking, func(s standing) string { return present.Count(s.Rank) }),
		present.EstimateColumn(words.score, lists.Each(ranking, func(s standing) results.Estimate { return s.Points })),
		gains("Gain %\nover "+baseline, func(d results.Difference) results.Gain { return d.Gain }),
		present.ColumnOf("p against\n"+baseline, ranking, func(s standing) string { return present.PValue(difference(s).PHolm) }),
		present.ColumnOf("p against\nthe next", ranking, func(s standing) string { return present.PValue(s.PHolmNext) }),
	}}
	legend := fmt.Sprintf("The p-values are corrected by Holm's method for all %d pairs of %s.", len(c.Pairs), words.many)
	if len(c.Pairs) == 1 {
		return page
	}
	if c.Runs[0].ByPlayer || c.Runs[0].Weapons == nil {
		return append(page, table.Paragraph(legend))
	}
	causes := table.Table{names, gains("Gain %\nwith no gap", func(d results.Difference) results.Gain { return d.NoGap })}
	legend += " What remains of a gain with no gap is not delay saved"
	if c.Runs[0].Setting.DiesOnHit {
		causes = append(causes, gains("Gain % when\nsaucers survive", func(d results.Difference) results.Gain { return d.SaucersSurvive }))
		legend += ", and what remains when saucers survive hits is not a matter of which bullet takes the kill"
	}
	return append(page, table.Paragraph(choicesSentence(c.Runs[:1])), table.Paragraph(legend+"."), causes)
}

// rankingSentence names the best policy, and explains that batch does not reorder.
func rankingSentence(c results.Comparison, ranking []standing) string {
	text := leaderSentence(c, ranking, termsOf(c.Runs[0]).one)
	i := slices.IndexFunc(ranking, func(s standing) bool { return s.Policy == batchPolicy })
	if i < 0 {
		return text
	}
	batch, orderings := ranking[i], slices.Delete(slices.Clone(ranking), i, i+1)
	text += " Batch does not just reorder commands: it sends all that wait in one packet, as strict does with a high network.commands_per_packet."
	switch {
	case i > 0:
		return text
	case !slices.ContainsFunc(orderings, func(s standing) bool { return !pHolm(c, batch, s).Significant() }):
		text += " Here that beats every ordering, so try it first."
	}
	if len(orderings) > 1 {
		text += " " + leaderSentence(c, orderings, "ordering")
	}
	return text
}

func leaderSentence(c results.Comparison, ranking []standing, noun string) string {
	var near []string
	for _, other := range ranking[1:] {
		if !pHolm(c, ranking[0], other).Significant() {
			near = append(near, other.name())
		}
	}
	points := present.WithInterval(ranking[0].Points, termsOf(c.Runs[0]).unit)
	if near == nil {
		return fmt.Sprintf("The best %s is %s, with %s.", noun, ranking[0].name(), points)
	}
	return fmt.Sprintf("No %s scores more than %s, with %s, but these games cannot tell it from %s.", noun, ranking[0].name(), points, prose.List(near, "or"))
}
