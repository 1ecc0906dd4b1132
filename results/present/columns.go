package present

import (
	"fmt"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/table"
)

// EstimateColumn lines estimates up on their decimal points and their ± signs,
// with as many decimals as the estimates that stand beside them.
func EstimateColumn(header string, estimates []results.Estimate, beside ...[]results.Estimate) table.Column {
	decimals, widest := decimalsFor(slices.Concat(append(beside, estimates)...)...), 0
	for _, estimate := range estimates {
		if estimate.CI95.Defined() {
			widest = max(widest, len(Fixed(estimate.CI95, decimals)))
		}
	}
	return ColumnOf(header, estimates, func(estimate results.Estimate) string {
		mean := Fixed(estimate.Mean, decimals)
		switch {
		case estimate.CI95.Defined():
			return fmt.Sprintf("%s ± %*s", mean, widest, Fixed(estimate.CI95, decimals))
		case widest > 0:
			return mean + strings.Repeat(" ", len(" + ")+widest)
		}
		return mean
	})
}

// Signed marks a column's positive figures with a plus.
func Signed(column table.Column, estimates []results.Estimate) table.Column {
	for i, estimate := range estimates {
		if estimate.Mean > 0 {
			column.Cells[i] = "+" + column.Cells[i]
		}
	}
	return column
}

// ColumnOf returns a column of figures, with a cell for each row.
func ColumnOf[Row any](header string, rows []Row, cell func(Row) string) table.Column {
	return table.Column{Header: header, Cells: lists.Each(rows, cell)}
}

// WordsOf returns a column of text, aligned left, with a cell for each row.
func WordsOf[Row any](header string, rows []Row, cell func(Row) string) table.Column {
	return table.Column{Header: header, Cells: lists.Each(rows, cell), Words: true}
}

// Paragraphs returns a paragraph for each text, after the prefix.
func Paragraphs(prefix string, texts []string) table.Page {
	return lists.Each(texts, func(text string) table.Block { return table.Paragraph(prefix + text) })
}
