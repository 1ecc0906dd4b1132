package datafile

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A numeral is a cell read with each decimal mark. A reading that fails is NaN.
type numeral struct {
	point, comma float64
	// unit is "%", a word for which isUnit holds, or empty.
	unit string
	// under marks a bound, as in <1.
	under bool
}

func (n numeral) valid() bool { return !math.IsNaN(n.point) || !math.IsNaN(n.comma) }

// ambiguous reports whether the cell is two different numbers, as 1,234 is.
func (n numeral) ambiguous() bool {
	return !math.IsNaN(n.point) && !math.IsNaN(n.comma) && n.point != n.comma
}

// shows returns the only mark with which the cell is a number, if there is one.
func (n numeral) shows() DecimalMark {
	switch {
	case math.IsNaN(n.point) == math.IsNaN(n.comma):
		return Auto
	case math.IsNaN(n.comma):
		return Point
	}
	return Comma
}

func (n numeral) with(mark DecimalMark) float64 {
	if mark == Comma {
		return n.comma
	}
	return n.point
}

// IsNumber reports whether a cell is a number, with any decimal mark or unit.
func IsNumber(cell string) bool { return numeralOf(cell).valid() }

// isWord reports whether a cell could name a column, as "100 ms" could.
func isWord(cell string) bool {
	n := numeralOf(cell)
	return !IsMissing(cell) && (!n.valid() || n.unit != "" && n.unit != "%")
}

// IsMissing reports whether a cell is empty, or says that there is no value.
func IsMissing(cell string) bool {
	return slices.Contains([]string{"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "?"}, strings.ToLower(cell))
}

func numeralOf(cell string) numeral {
	if whole, fraction, _ := strings.Cut(cell, "."); len(whole) < 16 && len(fraction) != 3 && whole != "" && allDigits(whole) && allDigits(fraction) {
		x, _ := strconv.ParseFloat(cell, 64) // most cells, which need none of the work below
		if len(whole) == len(cell) {
			return numeral{point: x, comma: x}
		}
		return numeral{point: x, comma: math.NaN()}
	}
	cell = strings.Map(func(r rune) rune {
		switch r {
		case '−', '–':
			return '-'
		case '\u00A0', '\u2009', '\u202F', '\'', '’': // all of which group digits
			return ' '
		}
		return r
	}, width.Fold.String(cell))
	cell, under := strings.CutPrefix(strings.ToLower(cell), "<")
	number := strings.TrimRightFunc(cell, func(r rune) bool { return r == '%' || unicode.IsLetter(r) })
	unit := cell[len(number):]
	digits, exponent, scientific := strings.Cut(strings.TrimSpace(number), "e")
	if !scientific {
		exponent = "0"
	}
	power, err := strconv.ParseInt(exponent, 10, 16)
	if err != nil || strings.Trim(digits, "0123456789+-., ") != "" || unit != "" && !isUnit(unit) {
		return numeral{point: math.NaN(), comma: math.NaN()}
	}
	if unit == "%" {
		power -= 2
	}
	// Nobody groups the digits before an exponent, so 1,234e5 is not ambiguous.
	if scientific {
		return numeral{parse(digits, ".", " ", power), parse(digits, ",", " ", power), unit, under}
	}
	return numeral{parse(digits, ".", ",", power), parse(digits, ",", ".", power), unit, under}
}

func allDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// parse returns digits × 10^power, or NaN. Spaces or the separator may group the whole part in threes.
func parse(digits, mark, separator string, power int64) float64 {
	whole, fraction, _ := strings.Cut(digits, mark)
	whole = strings.ReplaceAll(whole, separator, " ")
	if strings.Contains(whole, " ") {
		groups := strings.Split(strings.TrimLeft(whole, "+-"), " ")
		if first := groups[0]; first == "" || len(first) > 3 || first[0] == '0' ||
			slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
			return math.NaN()
		}
		whole = strings.ReplaceAll(whole, " ", "")
	}
	x, err := strconv.ParseFloat(whole+"."+fraction+"e"+strconv.FormatInt(power, 10), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}
