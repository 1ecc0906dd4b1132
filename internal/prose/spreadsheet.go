package prose

import (
	"regexp"
	"strings"
)

// A spreadsheet takes a cell for a formula if it starts with one of these, perhaps after white space.
const (
	formulaSigns = "=+@＝＋－＠-"
	space        = `\s\v\x{85}\pZ`
)

var (
	lineBeforeFormula = regexp.MustCompile(`[\r\n][` + space + `"]*[` + formulaSigns + `]`)
	cellOfFormula     = regexp.MustCompile(`(^[` + space + `]*|[;\t][` + space + `"]*)([` + formulaSigns + `])`)
	guardedCell       = regexp.MustCompile(`((?:^|[;\t\n])[` + space + `"]*)'([` + space + `]*[` + formulaSigns + `])`)
)

// SpreadsheetText returns text of which a spreadsheet will run no part as a formula. If it starts like one, an
// apostrophe goes in front. So does one after a semicolon or tab, where spreadsheets in many countries start a new
// cell. Those also start a row at each line of a quoted cell, so a line that starts like a formula joins the one before.
func SpreadsheetText(text string) string {
	if !strings.ContainsAny(text, formulaSigns) {
		return text
	}
	text = lineBeforeFormula.ReplaceAllStringFunc(text, func(start string) string { return " " + strings.Join(strings.Fields(start), " ") })
	return cellOfFormula.ReplaceAllString(text, "$1'$2")
}

// FromSpreadsheetText takes away the apostrophes that guard formulas.
func FromSpreadsheetText(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	return guardedCell.ReplaceAllString(text, "$1$2")
}
