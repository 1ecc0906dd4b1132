package report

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

// none stands for an undefined figure.
const none = "-"

func count[N int | int64](n N) string { return message.NewPrinter(language.English).Sprintf("%d", n) }

func counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

func fixed(n results.Number, decimals int) string {
	if !n.Defined() {
		return none
	}
	return strconv.FormatFloat(float64(n), 'f', decimals, 64)
}

// plain writes a figure that users chose, with no more digits than they gave.
func plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// percentOf writes a share as a whole percentage, but never as 0% or 100% unless it is.
func percentOf(share results.Number) string {
	switch {
	case share > 0 && share < 0.01:
		return "under 1%"
	case share > 0.99 && share < 1:
		return "over 99%"
	}
	return fixed(100*share, 0) + "%"
}

func inPercent(share results.Estimate) results.Estimate { return share.Per(0.01) }

func pValue(p results.Number) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return fixed(p, 3)
}

// decimalsFor gives the widest interval two significant digits and the narrowest at least one.
func decimalsFor(estimates ...results.Estimate) int {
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

// withInterval writes an estimate for prose, as "34.6 ± 1.5" and then its unit.
func withInterval(estimate results.Estimate, unit string) string {
	decimals := decimalsFor(estimate)
	text := fixed(estimate.Mean, decimals)
	if estimate.CI95.Defined() {
		text += " ± " + fixed(estimate.CI95, decimals)
	}
	return text + unit
}

// estimateColumn lines estimates up on their decimal points and their ± signs,
// with as many decimals as the estimates that stand beside them.
func estimateColumn(header string, estimates []results.Estimate, beside ...[]results.Estimate) table.Column {
	decimals, widest := decimalsFor(slices.Concat(append(beside, estimates)...)...), 0
	for _, estimate := range estimates {
		if estimate.CI95.Defined() {
			widest = max(widest, len(fixed(estimate.CI95, decimals)))
		}
	}
	return columnOf(header, estimates, func(estimate results.Estimate) string {
		mean := fixed(estimate.Mean, decimals)
		switch {
		case estimate.CI95.Defined():
			return fmt.Sprintf("%s ± %*s", mean, widest, fixed(estimate.CI95, decimals))
		case widest > 0:
			return mean + strings.Repeat(" ", len(" + ")+widest)
		}
		return mean
	})
}

// signed marks a column's positive figures with a plus.
func signed(column table.Column, estimates []results.Estimate) table.Column {
	for i, estimate := range estimates {
		if estimate.Mean > 0 {
			column.Cells[i] = "+" + column.Cells[i]
		}
	}
	return column
}

func columnOf[Row any](header string, rows []Row, cell func(Row) string) table.Column {
	return table.Column{Header: header, Cells: each(rows, cell)}
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
