package present

import (
	"math"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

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

// decimalsFor returns enough decimals to give the widest interval two significant digits, and the narrowest at least one.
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

// WithInterval writes an estimate for prose, as "34.6 ± 1.5" and then its unit.
func WithInterval(estimate results.Estimate, unit string) string {
	decimals := decimalsFor(estimate)
	text := Fixed(estimate.Mean, decimals)
	if estimate.CI95.Defined() {
		text += " ± " + Fixed(estimate.CI95, decimals)
	}
	return text + unit
}
