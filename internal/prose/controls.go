package prose

import (
	"fmt"
	"strings"
	"unicode"
)

// EscapeControls spells out each control character but the tab and the line feed, as in
// \u001b. Within a string of JSON or TOML, that still stands for the same character.
func EscapeControls(text string) string {
	isControl := func(r rune) bool {
		const reordering = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069" // these turn a line's text around
		return r != '\n' && r != '\t' && unicode.IsControl(r) || r >= '\u202a' && strings.ContainsRune(reordering, r)
	}
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isControl(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
