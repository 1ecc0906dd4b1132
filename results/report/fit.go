package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/table"
	"saucerhunt/results"
)

// OfFits reports each group's line and exponential. There must be at least one group.
func OfFits(fits results.Fits) Report {
	groups := each(fits.Groups, fitDocumentOf)
	notes := notesOnFits(fits, groups)
	document := fitsDocument{
		FormatVersion: formatVersion, X: fits.X, Y: fits.Y, By: append([]string{}, fits.By...),
		Fits: groups, Skipped: each(fits.Skipped, skipDocumentOf), Notes: notes,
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
	return Report{
		page:     append(page, paragraphs("Note: ", notes)...),
		document: document,
		records:  each(groups, func(g fitDocument) record { return fitRecord(g, fits.By) }),
		notes:    notes,
	}
}

func fitHeading(d fitsDocument) string {
	heading := fmt.Sprintf("Fits of %s (y) against %s (x)", table.Label(d.Y), table.Label(d.X))
	if len(d.By) > 0 {
		heading += ", by " + prose.List(each(d.By, table.Label), "and")
	}
	return fmt.Sprintf("%s: %s used, %s skipped.", heading, counted(d.RowsUsed, "row"), count(d.RowsSkipped))
}

func lineFitTable(groups []fitDocument) table.Table {
	return table.Table{
		groupColumn(groups),
		columnOf("Rank", groups, func(g fitDocument) string { return fixed(g.Rank, 0) }),
		columnOf("Rows", groups, func(g fitDocument) string { return count(g.N) }),
		figureColumn("Slope", groups, 4, func(g fitDocument) results.Number { return g.Linear.Slope }),
		figureColumn("±", groups, 2, func(g fitDocument) results.Number { return g.Linear.SlopeCI95 }),
		figureColumn("Intercept", groups, 4, func(g fitDocument) results.Number { return g.Linear.Intercept }),
		columnOf("r", groups, func(g fitDocument) string { return correlation(g.Linear.R) }),
		columnOf("R²", groups, func(g fitDocument) string { return correlation(g.Linear.R2) }),
	}
}

func exponentialFitTable(groups []fitDocument) table.Table {
	better := columnOf("Better fit", groups, func(g fitDocument) string {
		if g.Better == "" {
			return none
		}
		return string(g.Better)
	})
	better.Words = true
	return table.Table{
		groupColumn(groups),
		figureColumn("Scale", groups, 4, func(g fitDocument) results.Number { return g.Exponential.orUndefined().Scale }),
		figureColumn("Rate", groups, 4, func(g fitDocument) results.Number { return g.Exponential.orUndefined().Rate }),
		columnOf("R²", groups, func(g fitDocument) string { return correlation(g.Exponential.orUndefined().R2) }),
		columnOf("Line's R²", groups, func(g fitDocument) string { return correlation(g.Linear.R2) }),
		better,
	}
}

func groupColumn(groups []fitDocument) table.Column {
	column := columnOf("Group", groups, func(g fitDocument) string { return table.Label(g.Group) })
	column.Words = true
	return column
}

// figureColumn writes figures of any size with so many significant digits, and keeps a whole part whole.
func figureColumn(header string, groups []fitDocument, digits int, of func(fitDocument) results.Number) table.Column {
	return columnOf(header, groups, func(g fitDocument) string {
		n := of(g)
		switch size := math.Abs(float64(n)); {
		case !n.Defined():
			return none
		case size == 0:
			return "0"
		case size < 1e-6 || size >= 1e9:
			return strconv.FormatFloat(float64(n), 'e', digits-1, 64)
		default:
			// Rounded first, so that 0.99999 has the decimals of 1.
			_, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', digits-1, 64), "e")
			power, _ := strconv.Atoi(exponent)
			return fixed(n, max(0, digits-1-power))
		}
	})
}

// correlation writes r or R², with more decimals where four would pass for a perfect fit.
func correlation(n results.Number) string {
	const fewest, most = 4, 8
	for decimals := fewest; decimals <= most; decimals++ {
		if text := fixed(n, decimals); !strings.Contains(text, "1.") {
			return text
		}
	}
	return fixed(n, fewest)
}

func fitRecord(g fitDocument, by []string) record {
	row := record{{"rank", ""}, {"group", table.SpreadsheetText(g.Group)}}
	if g.Rank.Defined() {
		row[0].text = fixed(g.Rank, 0)
	}
	for i, name := range by {
		row = append(row, cell{"by_" + name, table.SpreadsheetText(g.Key[i])})
	}
	exponential := g.Exponential.orUndefined()
	return append(row,
		countCell("n", g.N),
		numberCell("slope", g.Linear.Slope), numberCell("slope_ci95", g.Linear.SlopeCI95), numberCell("intercept", g.Linear.Intercept),
		numberCell("r", g.Linear.R), numberCell("r2", g.Linear.R2),
		numberCell("exponential_scale", exponential.Scale), numberCell("exponential_rate", exponential.Rate), numberCell("exponential_r2", exponential.R2),
		numberCell("exponential_x0", exponential.X0), numberCell("exponential_y0", exponential.Y0),
		cell{"exponential_ruled_out", string(g.RuledOut)}, cell{"better", string(g.Better)},
	)
}
