package table

import (
	"strings"
	"unicode"
)

// SpreadsheetText returns text that a spreadsheet will not run as a formula: if
// it starts like one, an apostrophe goes in front. So does one after a semicolon
// or tab, where spreadsheets in many countries start a new cell.
func SpreadsheetText(text string) string {
	return mapCellStarts(text, func(rest string) string {
		if startsFormula(rest) {
			return "'" + rest
		}
		return rest
	})
}

// FromSpreadsheetText undoes SpreadsheetText.
func FromSpreadsheetText(text string) string {
	return mapCellStarts(text, func(cell string) string {
		if rest, found := strings.CutPrefix(cell, "'"); found && startsFormula(rest) {
			return rest
		}
		return cell
	})
}

func startsFormula(text string) bool {
	return strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0
}

func mapCellStarts(text string, change func(string) string) string {
	var out strings.Builder
	for text != "" {
		end := len(text)
		words := strings.TrimLeft(text, "' \t\n")
		if i := strings.IndexAny(words, ";\t\n"); i >= 0 {
			end = len(text) - len(words) + i + 1
		}
		out.WriteString(change(text[:end]))
		text = text[end:]
	}
	return out.String()
}

// Label makes any text safe for a cell or a sentence: one short line with no
// control characters. Long text loses its middle, since names often differ only at the end.
func Label(text string) string {
	const most, mostBytes = 40, 1000
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(text), " ")))
	label := string(runes)
	for keep := min(len(runes), most) / 2; len(label) > mostBytes || width(label) > most; keep-- {
		label = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return label
}

// escapeMarkdown disarms inline markup. The text must not start a line with users' words.
func escapeMarkdown(text string) string {
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	for i, r := range runes {
		harmless := r == '_' && inWord(i-1) && inWord(i+1) || r == '<' && i+1 < len(runes) && runes[i+1] == ' '
		if strings.ContainsRune("\\`*_[]<>|&~$", r) && !harmless {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
