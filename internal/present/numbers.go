package present

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"saucerhunt/internal/table"
	"saucerhunt/results"
)

// None stands for an undefined figure.
const None = "-"

// Count writes a whole number with commas between the thousands.
func Count[N int | int64](n N) string { return message.NewPrinter(language.English).Sprintf("%d", n) }

// Counted writes a number of things.
func Counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Fixed writes a figure with so many decimals.
func Fixed(n results.Number, decimals int) string {
	if !n.Defined() {
		return None
	}
	return strconv.FormatFloat(float64(n), 'f', decimals, 64)
}

// Plain writes a figure that users chose, with no more digits than they gave.
func Plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// PercentOf writes a share as a whole percentage, but never as 0% or 100% unless it is.
func PercentOf(share results.Number) string {
	switch {
	case share > 0 && share < 0.01:
		return "under 1%"
	case share > 0.99 && share < 1:
		return "over 99%"
	}
	return Fixed(100*share, 0) + "%"
}

// InPercent turns a share into a percentage.
func InPercent(share results.Estimate) results.Estimate { return share.Per(0.01) }

// PValue writes a p-value to three decimals.
func PValue(p results.Number) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return Fixed(p, 3)
}

// DecimalsFor gives the widest interval two significant digits and the narrowest at least one.
func DecimalsFor(estimates ...results.Estimate) int {
	const fewest, most = 1, 6
	narrowest, widest := math.Inf(1), 0.0
	for _, estimate := range estimates {
		if ci := float64(estimate.CI95); ci > 0 {
			narrowest, widest = min(narrowest, ci), max(widest, ci)
		}
	}
	if widest == 0 {
		return fewest + 1
	}
	firstDigit := func(x float64) int { return -int(math.Floor(math.Log10(x))) }
	return min(most, max(fewest, firstDigit(widest)+1, firstDigit(narrowest)))
}

// WithInterval writes an estimate for prose, as "34.6 ± 1.5" and then its unit.
func WithInterval(estimate results.Estimate, unit string) string {
	decimals := DecimalsFor(estimate)
	text := Fixed(estimate.Mean, decimals)
	if estimate.CI95.Defined() {
		text += " ± " + Fixed(estimate.CI95, decimals)
	}
	return text + unit
}

// EstimateColumn lines estimates up on their decimal points and their ± signs,
// with as many decimals as the estimates that stand beside them.
func EstimateColumn(header string, estimates []results.Estimate, beside ...[]results.Estimate) table.Column {
	decimals, widest := DecimalsFor(slices.Concat(append(beside, estimates)...)...), 0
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
	return table.Column{Header: header, Cells: Each(rows, cell)}
}

// Each converts every item.
func Each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// WordsOf is ColumnOf for text.
func WordsOf[Row any](header string, rows []Row, cell func(Row) string) table.Column {
	return table.Column{Header: header, Cells: Each(rows, cell), Words: true}
}

// Paragraphs returns a paragraph for each text, after the prefix.
func Paragraphs(prefix string, texts []string) table.Page {
	return Each(texts, func(text string) table.Block { return table.Paragraph(prefix + text) })
}
