package table

import (
	"strings"
	"unicode"
)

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
