package configs

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"saucerhunt/internal/prose"
)

// syntaxError rewrites a parser's error as one line, with the fix for the common mistakes.
func syntaxError(text string, syntax toml.ParseError) error {
	// The parser's line number is one too high when it stumbles on a line's end.
	at := min(max(syntax.Position.Start, 0), max(len(text)-1, 0))
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	number := strings.Count(text[:start], "\n") + 1
	return fmt.Errorf("line %d: %s: %s", number, printable(strings.TrimSpace(line)), fixFor(line, syntax.Message))
}

const singleQuotes = `in double quotes a backslash starts an escape; put a Windows path in single quotes, as in 'C:\logs\ping.txt'`

func fixFor(line, parserMessage string) string {
	if strings.Contains(parserMessage, "already") {
		return "this is given twice; remove or merge one"
	}
	for _, slip := range []struct{ pattern, fix string }{
		{`^[^#]*[“”„‘’]`, `use straight quotes (") in place of curly ones`},
		{`^[^#]*[\x{00A0}\x{200B}\x{202F}\x{FEFF}]`, "there is a no-break or invisible space here; type an ordinary one"},
		{`^[^#']*"(?:[^"\\]|\\[\\"])*\\(?:[^\\"]|"\s*$)`, singleQuotes},
		{`=\s*-?\d+,\d`, "write a number with a decimal point and no commas"},
		{`=\s*-?\.\d`, "put a 0 before the decimal point"},
		{`=\s*-?[\d.]+\s*[a-df-zA-DF-Z%]`, "write the number alone, in the key's unit"},
		{`=\s*(?i:true|false|yes|no|on|off)\s*(#|$)`, "write true or false, in lower case"},
		{`=\s*\pL[^"']*$`, "put text in quotes"},
		{`^\s*(;|//)`, "start a comment with #"},
		{`^[^=#]*:`, "write key = value"},
	} {
		if regexp.MustCompile(slip.pattern).MatchString(line) {
			return slip.fix
		}
	}
	return "this is not valid TOML: " + printable(parserMessage)
}

// printable makes users' text fit for a one-line message.
func printable(text string) string {
	text = prose.Clip(text)
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
