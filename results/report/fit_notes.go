package report

import (
	"fmt"
	"strconv"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

func notesOnFits(fits results.Fits, groups []fitDocument) []string {
	notes := append(lists.Each(fits.Skipped, skipNote), fits.Notes...)
	labels := groupLabels(groups)
	about := func(text string, applies func(fitDocument) bool) {
		var names []string
		for i, group := range groups {
			if applies(group) {
				names = append(names, strconv.Quote(labels[i]))
			}
		}
		switch {
		case len(names) > 0 && len(fits.By) == 0:
			notes = append(notes, fmt.Sprintf(text, "the data"))
		case len(names) > 0:
			notes = append(notes, fmt.Sprintf(text, prose.FirstFew(names)))
		}
	}
	about("Nothing is fitted to %s: a line needs two different values of x.",
		func(g fitDocument) bool { return g.RuledOut == oneX })
	about("Zero or negative values of y rule out an exponential for %s.",
		func(g fitDocument) bool { return g.RuledOut == notPositive })
	about("Some figures for %s are too large to compute. Use other units.",
		func(g fitDocument) bool {
			return g.RuledOut == outOfRange || g.distinctX > 1 && !g.Linear.Slope.Defined()
		})
	about("With only two points for %s, both models fit perfectly and cannot be compared, and the slope has no interval.",
		func(g fitDocument) bool { return g.N == 2 && g.Exponential != nil })
	about("With only two points for %s, the line fits perfectly and its slope has no interval.",
		func(g fitDocument) bool { return g.N == 2 && g.RuledOut == notPositive })
	about("With only two values of x for %s, both models pass through the two means and cannot be compared.",
		func(g fitDocument) bool { return g.N > 2 && g.distinctX == 2 && g.Exponential != nil })
	about("The value of y never changes in %s, so r and R² are undefined.",
		func(g fitDocument) bool { return g.Linear.Slope == 0 && !g.Linear.R.Defined() })
	about("For %s, x = 0 is too far from the data to give the exponential's scale. Its rate and R² hold, and JSON and CSV give a point on the curve.",
		func(g fitDocument) bool { return g.Exponential != nil && !g.Exponential.Scale.Defined() })

	spelling := func(g fitDocument) string { return strings.ToLower(strings.Join(strings.Fields(g.Group), " ")) }
	alike := map[string]int{}
	for _, group := range groups {
		alike[spelling(group)]++
	}
	about("The groups %s are fitted apart, though their names differ only in letter case or spacing.",
		func(g fitDocument) bool { return alike[spelling(g)] > 1 })
	return notes
}

func skipNote(skip results.SkippedRows) string {
	const most = 5
	lines := lists.Each(skip.Lines[:min(len(skip.Lines), most)], strconv.Itoa)
	if more := len(skip.Lines) - most; more > 0 {
		lines = append(lines, present.Count(more)+" more")
	}
	noun := "lines"
	if len(lines) == 1 {
		noun = "line"
	}
	return fmt.Sprintf("Skipped %s with %s: %s %s.", present.Counted(len(skip.Lines), "row"), skip.Reason, noun, prose.List(lines, "and"))
}
