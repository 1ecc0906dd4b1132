package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

// OfFits reports each group's line and exponential. There must be at least one group.
func OfFits(fits results.Fits) Report {
	groups := lists.Each(fits.Groups, fitDocumentOf)
	notes := notesOnFits(fits, groups)
	document := fitsDocument{
		FormatVersion: formatVersion, X: fits.X, Y: fits.Y, By: append([]string{}, fits.By...),
		Fits: groups, Skipped: lists.Each(fits.Skipped, skipDocumentOf), Notes: notes,
	}
	for _, group := range groups {
		document.RowsUsed += group.N
	}
	for _, skip := range document.Skipped {
		document.RowsSkipped += skip.Rows
	}

	page := table.Page{
		table.Paragraph(fitHeading(document)),
		table.Paragraph("Line: y = intercept + slope × x. Rank 1 has the lowest slope. ± is a 95% interval."),
		lineFitTable(groups),
	}
	if slices.ContainsFunc(groups, func(g fitDocument) bool { return g.Exponential != nil }) {
		page = append(page,
			table.Paragraph("Exponential: y = scale × e^(rate × x). Both R² are of y itself, so they can be compared."),
			exponentialFitTable(groups))
	}
	page = append(page, present.Paragraphs("Note: ", notes)...)
	return Of(present.Parts{
		Page: present.Ready(page), Document: present.Ready[any](document), Notes: notes,
		Records: func() []present.Record {
			return lists.Each(groups, func(g fitDocument) present.Record { return fitRecord(g, fits.By) })
		},
		Web: func() webpage.Page {
			return webpage.Page{Title: "Saucer Hunt: fitted curves", Sections: []webpage.Section{
				{Blocks: append([]webpage.Block{page[:1]}, fitFigures(fits, groups)...)},
				{Heading: "The figures", Blocks: []webpage.Block{page[1:]}},
			}}
		},
	})
}

func fitHeading(d fitsDocument) string {
	label := table.Labeller(append([]string{d.X, d.Y}, d.By...)...)
	heading := fmt.Sprintf("Fits of %s (y) against %s (x)", label(d.Y), label(d.X))
	if len(d.By) > 0 {
		heading += ", by " + prose.List(lists.Each(d.By, label), "and")
	}
	return fmt.Sprintf("%s: %s used, %s skipped.", heading, present.Counted(d.RowsUsed, "row"), present.Count(d.RowsSkipped))
}

func lineFitTable(groups []fitDocument) table.Table {
	return table.Table{
		groupColumn(groups),
		present.ColumnOf("Rank", groups, func(g fitDocument) string { return present.Fixed(g.Rank, 0) }),
		present.ColumnOf("Rows", groups, func(g fitDocument) string { return present.Count(g.N) }),
		figureColumn("Slope", groups, 4, func(g fitDocument) results.Number { return g.Linear.Slope }),
		figureColumn("±", groups, 2, func(g fitDocument) results.Number { return g.Linear.SlopeCI95 }),
		figureColumn("Intercept", groups, 4, func(g fitDocument) results.Number { return g.Linear.Intercept }),
		present.ColumnOf("r", groups, func(g fitDocument) string { return correlation(g.Linear.R) }),
		present.ColumnOf("R²", groups, func(g fitDocument) string { return correlation(g.Linear.R2) }),
	}
}

func exponentialFitTable(groups []fitDocument) table.Table {
	better := present.WordsOf("Better fit", groups, func(g fitDocument) string {
		if g.Better == "" {
			return present.None
		}
		return string(g.Better)
	})
	return table.Table{
		groupColumn(groups),
		figureColumn("Scale", groups, 4, func(g fitDocument) results.Number { return g.Exponential.orUndefined().Scale }),
		figureColumn("Rate", groups, 4, func(g fitDocument) results.Number { return g.Exponential.orUndefined().Rate }),
		present.ColumnOf("R²", groups, func(g fitDocument) string { return correlation(g.Exponential.orUndefined().R2) }),
		present.ColumnOf("Line's R²", groups, func(g fitDocument) string { return correlation(g.Linear.R2) }),
		better,
	}
}

func groupColumn(groups []fitDocument) table.Column {
	return table.Column{Header: "Group", Cells: groupLabels(groups), Words: true}
}

func groupLabels(groups []fitDocument) []string {
	return table.Labels(lists.Each(groups, func(g fitDocument) string { return g.Group }))
}

// figureColumn writes figures of any size with so many significant digits, and keeps a whole part whole.
func figureColumn(header string, groups []fitDocument, digits int, of func(fitDocument) results.Number) table.Column {
	return present.ColumnOf(header, groups, func(g fitDocument) string {
		n := of(g)
		switch size := math.Abs(float64(n)); {
		case !n.Defined():
			return present.None
		case size == 0:
			return "0"
		case size < 1e-6 || size >= 1e9:
			return strconv.FormatFloat(float64(n), 'e', digits-1, 64)
		default:
			// Rounded first, so that 0.99999 has the decimals of 1.
			_, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', digits-1, 64), "e")
			power, _ := strconv.Atoi(exponent)
			return present.Fixed(n, max(0, digits-1-power))
		}
	})
}

// correlation writes r or R², with more decimals where four would pass for a perfect fit.
func correlation(n results.Number) string {
	const fewest, most = 4, 8
	for decimals := fewest; decimals <= most; decimals++ {
		if text := present.Fixed(n, decimals); !strings.Contains(text, "1.") {
			return text
		}
	}
	return present.Fixed(n, fewest)
}

func fitRecord(g fitDocument, by []string) present.Record {
	row := present.Record{present.NumberCell("rank", g.Rank), present.TextCell("group", g.Group)}
	for i, name := range by {
		row = append(row, present.TextCell("by_"+name, g.Key[i]))
	}
	exponential := g.Exponential.orUndefined()
	return append(row,
		present.CountCell("n", g.N),
		present.NumberCell("slope", g.Linear.Slope), present.NumberCell("slope_ci95", g.Linear.SlopeCI95), present.NumberCell("intercept", g.Linear.Intercept),
		present.NumberCell("r", g.Linear.R), present.NumberCell("r2", g.Linear.R2),
		present.NumberCell("exponential_scale", exponential.Scale),
		present.NumberCell("exponential_rate", exponential.Rate), present.NumberCell("exponential_r2", exponential.R2),
		present.NumberCell("exponential_x0", exponential.X0), present.NumberCell("exponential_y0", exponential.Y0),
		present.TextCell("exponential_ruled_out", string(g.RuledOut)), present.TextCell("better", string(g.Better)),
	)
}
