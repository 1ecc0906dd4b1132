package report

import (
	"cmp"
	"fmt"
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

type invasionDocument struct {
	FormatVersion int    `json:"format_version"`
	Games         int    `json:"games"`
	Seed          uint64 `json:"seed"`
	Partial       bool   `json:"partial"`
	results.InvasionCondition
	Unrepeatable []string `json:"unrepeatable,omitempty"`
	Warnings     []string `json:"warnings,omitempty"`
	Notes        []string `json:"notes"`
}

func invasionDocumentOf(sweep results.InvasionSweep, c results.InvasionCondition) invasionDocument {
	return invasionDocument{formatVersion, sweep.Games, sweep.Seed, sweep.Partial, c, sweep.Unrepeatable, sweep.Warnings, invasionNotes(sweep)}
}

// OfInvasionRun reports games of Invasion under one condition.
func OfInvasionRun(sweep results.InvasionSweep) Report {
	c := sweep.Conditions[0]
	document := invasionDocumentOf(sweep, c)
	total := fmt.Sprintf("It scores %s, of which %s is bonus, and passes %s of the games. The queue had a choice in %s of its sends.",
		present.WithInterval(c.Points, " points a game"), present.Fixed(c.Bonus.Mean, 0), present.PercentOf(c.Passed.Mean), present.PercentOf(c.Uplink.ContendedShare))
	page := slices.Concat(table.Page{invasionHeading(sweep, "under "+c.Policy+", with the "+c.Player+" player"), actionsTable(sweep, nil)},
		actionOrder(c), present.Paragraphs("Note: ", document.Notes), table.Page{table.Paragraph(total)})
	return Of(present.Parts{Page: present.Ready(page), Document: present.Ready[any](document), Records: present.Ready(invasionRecords(sweep)), Notes: document.Notes})
}

// OfInvasionComparison reports the same games under two or more policies, or with two or more players.
func OfInvasionComparison(sweep results.InvasionSweep) Report {
	byPlayer, first := sweep.Compared != game.PolicyKey, sweep.Conditions[0]
	c := results.Comparison{Pairs: sweep.Pairs}
	for _, condition := range sweep.Conditions {
		c.Runs = append(c.Runs, results.Run{Policy: condition.Policy, Player: condition.Player, ByPlayer: byPlayer, Points: condition.Points})
	}
	for _, p := range sweep.Pairs[:len(c.Runs)-1] {
		c.Differences = append(c.Differences, results.Difference{Baseline: p.Baseline, Policy: p.Policy, Player: p.Player, Gain: p.Gain, PHolm: p.PHolm})
	}
	ranking, notes, words := rankingOf(c), invasionNotes(sweep), termsOf(c.Runs[0])
	conclusion := rankingSentence(c, ranking)
	document := comparisonDocument[invasionDocument, results.Difference]{
		FormatVersion: formatVersion, Partial: sweep.Partial,
		Differences: c.Differences, Ranking: ranking, Pairs: c.Pairs, Conclusion: conclusion,
	}

	names, all := present.WordsOf(words.header, c.Runs, results.Run.Name), sweep.Conditions
	what := prose.Either(byPlayer, "with each player, under "+first.Policy, "under each policy, with the "+first.Player+" player")
	figures := table.Page{invasionHeading(sweep, what), actionsTable(sweep, &names), table.Table{
		names,
		present.EstimateColumn("Bonus\npoints", lists.Each(all, func(c results.InvasionCondition) results.Estimate { return c.Bonus })),
		present.EstimateColumn("Passed %", lists.Each(all, func(c results.InvasionCondition) results.Estimate { return present.InPercent(c.Passed) })),
		present.ColumnOf("Sends with\na choice %", all, func(c results.InvasionCondition) string { return present.Fixed(100*c.Uplink.ContendedShare, 1) }),
	}}
	for i, condition := range all {
		document.Runs = append(document.Runs, invasionDocumentOf(sweep, condition))
		if i == 0 || !byPlayer {
			figures = append(figures, actionOrder(condition)...)
		}
	}
	figures = slices.Concat(figures, present.Paragraphs("Note: ", notes), rankingTables(c, ranking))
	return Of(present.Parts{
		Page: present.Ready(append(slices.Clip(figures), table.Paragraph(conclusion))), Document: present.Ready[any](document),
		Records: present.Ready(invasionRecords(sweep)), Notes: notes,
		Web: func() webpage.Page {
			return webpage.Page{Title: "Invasion: " + words.many + " compared", Sections: []webpage.Section{
				{Blocks: append([]webpage.Block{table.Page{table.Paragraph(conclusion)}}, invasionFigures(sweep, names.Cells)...)},
				{Heading: "The figures", Blocks: []webpage.Block{figures}},
			}}
		},
	})
}

// OfInvasionSweep reports a grid of Invasion's conditions.
func OfInvasionSweep(sweep results.InvasionSweep) Report {
	c := sweep.Conditions
	g := grid{
		title: "Invasion: a sweep", games: sweep.Games, seed: sweep.Seed, partial: sweep.Partial, shard: sweep.Shard,
		axes: sweep.Axes, comparedAxis: sweep.Axes.Index(sweep.Compared), gainOf: func(i int) *results.Gain { return c[i].Gain },
		primary: []measure{{name: "points", label: "Points a game", phrase: "the score", of: func(i int) results.Estimate { return c[i].Points }}},
		details: []measure{{name: "passed", label: "Passed %", percent: true, of: func(i int) results.Estimate { return present.InPercent(c[i].Passed) }}},
		notes:   invasionNotes(sweep), warnings: sweep.Warnings, records: func() []present.Record { return invasionRecords(sweep) },
	}
	for a, action := range c[0].Actions {
		if slices.ContainsFunc(c, func(c results.InvasionCondition) bool { return c.Actions[a].Commands > 0 }) {
			g.details = append(g.details, measure{
				name: fmt.Sprint("accuracy-", a+1), label: "Accuracy % of " + action.Name, percent: true,
				of: func(i int) results.Estimate { return present.InPercent(c[i].Actions[a].Accuracy) },
			})
		}
	}
	g.primary = g.withGain()
	return g.report()
}

func invasionHeading(sweep results.InvasionSweep, what string) table.Paragraph {
	c := sweep.Conditions[0]
	s := c.Setting
	link := joinClauses([]clause{
		{true, describe(results.Setting{LinkSetting: s.LinkSetting, DiesOnHit: true})},
		{s.VoicePerS > 0, present.Plain(s.VoicePerS) + " voice messages a second"},
		{s.TunnelMS > 0, "tunnels of " + inMS(s.TunnelMS)},
		{s.DropStale, "stale commands dropped"},
	})
	return table.Paragraph(headingOf(sweep.Partial, fmt.Sprintf("%s of Invasion's stage %d, %s, %s, seed %d: %s",
		present.Counted(sweep.Games, "game"), c.Stage, table.Label(c.StageName), what, sweep.Seed, link)))
}

// actionsTable has a row for each action that was used, under each condition. names is nil if there is only one.
func actionsTable(sweep results.InvasionSweep, names *table.Column) table.Table {
	type row struct {
		condition int
		results.Action
	}
	var rows []row
	for a := range sweep.Conditions[0].Actions {
		for i, c := range sweep.Conditions {
			if isVoice := a == len(c.Actions)-1; !isVoice || c.Setting.VoicePerS > 0 {
				rows = append(rows, row{i, c.Actions[a]})
			}
		}
	}
	columns := table.Table{present.WordsOf("Action", rows, func(r row) string { return r.Name })}
	if names != nil {
		columns = append(columns, present.WordsOf(names.Header, rows, func(r row) string { return names.Cells[r.condition] }))
		columns[1].Names = true
	}
	return append(columns,
		present.ColumnOf("Commands\na game", rows, func(r row) string { return present.Fixed(results.Number(r.Commands)/results.Number(sweep.Games), 1) }),
		present.EstimateColumn("Accuracy %", lists.Each(rows, func(r row) results.Estimate { return present.InPercent(r.Accuracy) })),
		present.EstimateColumn("Points a game", lists.Each(rows, func(r row) results.Estimate { return r.Points })),
		present.ColumnOf("Mean\nwait ms", rows, func(r row) string { return present.Fixed(r.MeanWaitMS, 0) }))
}

// actionOrder says what priority has learned, if that is the condition's policy.
func actionOrder(c results.InvasionCondition) table.Page {
	if c.Lines == nil {
		return nil
	}
	lines := slices.SortedStableFunc(slices.Values(c.Lines), func(a, b results.ActionLine) int { return cmp.Compare(a.SlopePerMS, b.SlopePerMS) })
	losses := lists.Each(lines, func(l results.ActionLine) string { return l.Action + " " + present.Fixed(0-100*l.SlopePerMS, 1) })
	return table.Page{table.Paragraph("Priority goes by the points that a command loses in 100 ms of waiting: " + prose.List(losses, "and") + ".")}
}

func invasionFigures(sweep results.InvasionSweep, names []string) []webpage.Block {
	chart := func(title string, of func(results.InvasionCondition) results.Estimate) figure.Chart {
		return namedBars(title, "Points a game", names, lists.Each(sweep.Conditions, of))
	}
	total := figure.Figure{Name: "points", Title: "The score", Caption: present.ErrorBars}
	total.Panels = append(total.Panels, chart("", func(c results.InvasionCondition) results.Estimate { return c.Points }))
	actions := figure.Figure{Name: "actions", Title: "The points of each kind of action", Caption: present.ErrorBars}
	for a, action := range sweep.Conditions[0].Actions {
		if slices.ContainsFunc(sweep.Conditions, func(c results.InvasionCondition) bool { return c.Actions[a].Points.Mean > 0 }) {
			actions.Panels = append(actions.Panels, chart(table.Label(action.Name), func(c results.InvasionCondition) results.Estimate { return c.Actions[a].Points }))
		}
	}
	if actions.Panels == nil {
		return []webpage.Block{total}
	}
	return []webpage.Block{total, actions}
}

func invasionNotes(sweep results.InvasionSweep) []string {
	notes := []string{"A voice message counts as accurate if it arrives in time to score, and a move if it arrives at all. Most moves are replaced by newer ones, which does no harm."}
	if slices.ContainsFunc(sweep.Conditions, func(c results.InvasionCondition) bool { return !c.PlayerIsBot }) {
		notes = append(notes, "Our players are models, which have not been validated against people.")
	}
	notes = slices.Concat(notes, extentNotes(sweep.Games, sweep.Partial, sweep.Shard), botNotes(sweep.Unrepeatable, false))
	if sweep.Games == 1 {
		return append(notes, oneGameNote)
	}
	return append(notes, fmt.Sprintf("A share has no interval if under %d cases fell on either side.", results.FewestEvents))
}

func invasionRecords(sweep results.InvasionSweep) []present.Record {
	var records []present.Record
	for i, c := range sweep.Conditions {
		var gain present.Record
		if c.Gain != nil {
			gain = slices.Concat(present.EstimateCells("gain_points", c.Gain.Points), present.EstimateCells("gain_percent", c.Gain.Percent))
		}
		for _, a := range c.Actions {
			records = append(records, slices.Concat(valueCells(sweep.Axes, i),
				present.Record{
					present.CountCell("stage", c.Stage), present.TextCell("policy", c.Policy), present.TextCell("player", c.Player), present.TextCell("action", a.Name),
					present.CountCell("games", sweep.Games), present.CountCell("commands", a.Commands), present.CountCell("hits", a.Hits),
					present.CountCell("lost", a.Lost), present.CountCell("dropped", a.Dropped), present.NumberCell("wait_mean_ms", a.MeanWaitMS),
				},
				present.EstimateCells("accuracy", a.Accuracy), present.EstimateCells("points", a.Points), present.EstimateCells("total_points", c.Points),
				present.EstimateCells("passed", c.Passed), present.Record{present.NumberCell("contended_share", c.Uplink.ContendedShare)},
				extentCells(sweep.Seed, sweep.Partial), gain))
		}
	}
	return records
}
