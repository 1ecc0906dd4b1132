package report

import (
	"fmt"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
	"saucerhunt/results/webpage"
)

// A grid is a sweep of either game, as much as its tables and plots need.
type grid struct {
	title string
	// opening goes before the conclusion.
	opening string
	// ofWorth means that the games are scored by worth, and not by points.
	ofWorth bool
	games   int
	seed    uint64
	partial bool
	shard   string
	axes    vary.Axes
	// comparedAxis is the axis of the policies or the compensations, along which gains are paired, or −1.
	comparedAxis int
	gainOf       func(condition int) *results.Gain
	// primary has the measures of a whole condition, the most important first. A large grid's tables leave out the details.
	primary, flows, details []measure
	// The warnings are left to the caller, who can give them before the games, but JSON and the web page keep them.
	notes, warnings []string
	records         func() []present.Record
}

// A measure is one figure of each condition.
type measure struct {
	name, label string // for a file, and for a reader
	phrase      string // for a sentence, if it can be the most telling
	of          func(condition int) results.Estimate
	signed      bool
	unit        string // of one that is signed
	percent     bool
	startsTable bool
}

type sweepDocument struct {
	FormatVersion int              `json:"format_version"`
	Games         int              `json:"games"`
	Seed          uint64           `json:"seed"`
	Partial       bool             `json:"partial"`
	Shard         string           `json:"shard,omitempty"`
	Axes          vary.Axes        `json:"axes"`
	Conclusion    string           `json:"conclusion"`
	Notes         []string         `json:"notes"`
	Schema        present.Schema   `json:"schema"`
	Data          []present.Record `json:"data"`
}

func (g grid) report() Report {
	kept := slices.Concat(g.notes, g.warnings)
	return Of(present.Parts{
		Notes:   g.notes,
		Records: g.records,
		Page: func() table.Page {
			return slices.Concat(table.Page{table.Paragraph(g.opening + g.conclusion()), g.heading()}, g.tables(), present.Paragraphs("Note: ", g.notes))
		},
		Document: func() any {
			records := g.records()
			return sweepDocument{formatVersion, g.games, g.seed, g.partial, g.shard, g.axes, g.opening + g.conclusion(), append([]string{}, kept...), records[0].Schema(), records}
		},
		Web: func() webpage.Page {
			intro := append(table.Page{table.Paragraph(g.opening + g.conclusion()), g.heading()}, present.Paragraphs("Note: ", kept)...)
			return webpage.Page{Title: g.title, Sections: []webpage.Section{
				{Blocks: slices.Concat([]webpage.Block{intro}, g.gainMaps(), g.figures())},
				{Heading: "The figures", Blocks: []webpage.Block{g.tables()}},
			}}
		},
	})
}

func (g grid) gainUnit() string { return prose.Either(g.ofWorth, "worth", "points") }

func (g grid) heading() table.Paragraph {
	axes := lists.Each(g.axes, func(axis vary.Axis) string { return present.Counted(len(axis.Values), "value") + " of " + axis.Key })
	return table.Paragraph(headingOf(g.partial, fmt.Sprintf("The same %s under %s, seed %d: %s",
		present.Counted(g.games, "game"), present.Counted(g.axes.Size(), "condition"), g.seed, prose.List(axes, "and"))))
}

// withGain returns the primary measures and, if there is a compared axis, the gain over its first value.
func (g grid) withGain() []measure {
	if g.comparedAxis < 0 {
		return g.primary
	}
	return append(slices.Clip(g.primary), measure{
		name: "gain", label: "Gain over " + string(g.axes[g.comparedAxis].Values[0]), signed: true, unit: g.gainUnit(), of: func(i int) results.Estimate { return g.gainOf(i).Points },
	})
}

// significantGains tests each condition against its baseline along the compared axis, with Holm's correction
// over all of those tests. It returns the conditions whose gain or loss is significant, and the number of tests.
func (g grid) significantGains() (conditions []int, tests int) {
	if g.comparedAxis < 0 {
		return nil, 0
	}
	rivals := lists.Where(conditionsAtFirst(g.axes), func(c int) bool { return g.axes.Place(c, g.comparedAxis) > 0 })
	for i, p := range results.HolmCorrected(lists.Each(rivals, func(c int) results.Number { return g.gainOf(c).P })) {
		if p.Significant() {
			conditions = append(conditions, rivals[i])
		}
	}
	return conditions, len(rivals)
}

func valueCells(axes vary.Axes, condition int) present.Record {
	var values present.Record
	for i, axis := range axes {
		values = append(values, present.ValueCell(axis.Key, axes.Value(condition, i)))
	}
	return values
}

// conditionsAtFirst returns the conditions that have the first value of each of those axes.
func conditionsAtFirst(axes vary.Axes, along ...int) []int {
	var starts []int
	for i := range axes.Size() {
		if !slices.ContainsFunc(along, func(axis int) bool { return axes.Place(i, axis) > 0 }) {
			starts = append(starts, i)
		}
	}
	return starts
}

// longestAxis returns the axis with the most values, but prefers a numeric axis to any other, and of two equals the later.
// It returns −1 if all are left out.
func longestAxis(axes vary.Axes, leftOut ...int) int {
	best := -1
	for i, axis := range axes {
		switch {
		case slices.Contains(leftOut, i):
		case best < 0:
			best = i
		case isNumeric(axis) != isNumeric(axes[best]):
			if isNumeric(axis) {
				best = i
			}
		case len(axis.Values) >= len(axes[best].Values):
			best = i
		}
	}
	return best
}

func isNumeric(axis vary.Axis) bool {
	_, isNumber := axis.Values[0].Number()
	return isNumber && len(axis.Values) > 1
}
