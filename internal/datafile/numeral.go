package datafile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// A numeral is a cell read with each decimal mark. A reading that fails is NaN.
type numeral struct {
	point, comma float64
	percent      bool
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

func isNumber(cell string) bool { return numeralOf(cell).valid() }
func isWord(cell string) bool   { return !IsMissing(cell) && !isNumber(cell) }

// IsMissing reports whether a cell is empty, or says that there is no value.
func IsMissing(cell string) bool {
	return slices.Contains([]string{"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "?"}, strings.ToLower(cell))
}

func numeralOf(cell string) numeral {
	cell = strings.Map(func(r rune) rune {
		switch r {
		case '−', '–':
			return '-'
		case '\u00A0', '\u2009', '\u202F', '\'', '’': // all of which group digits
			return ' '
		case 'E':
			return 'e'
		}
		return r
	}, width.Fold.String(cell))
	cell, percent := strings.CutSuffix(cell, "%")
	digits, exponent, scientific := strings.Cut(strings.TrimSpace(cell), "e")
	if !scientific {
		exponent = "0"
	}
	power, err := strconv.ParseInt(exponent, 10, 16)
	if err != nil || strings.Trim(digits, "0123456789+-., ") != "" {
		return numeral{point: math.NaN(), comma: math.NaN()}
	}
	if percent {
		power -= 2
	}
	// Nobody groups the digits before an exponent, so 1,234e5 is not ambiguous.
	if scientific {
		return numeral{parse(digits, ".", " ", power), parse(digits, ",", " ", power), percent}
	}
	return numeral{parse(digits, ".", ",", power), parse(digits, ",", ".", power), percent}
}

// parse returns digits × 10^power, or NaN. Spaces or the separator may group the whole part in threes.
func parse(digits, mark, separator string, power int64) float64 {
	whole, fraction, _ := strings.Cut(digits, mark)
	if whole = strings.ReplaceAll(whole, separator, " "); strings.Contains(whole, " ") {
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
