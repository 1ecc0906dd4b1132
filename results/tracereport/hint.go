package tracereport

import (
	"strings"
	"unicode"

	"saucerhunt/internal/lists"
	"saucerhunt/results/table"
	"saucerhunt/uplink/trace"
)

// A source is a trace's file, and how it was read.
type source struct {
	path    string
	options trace.Options
}

// hint gives the command that plays games over the same reading of the file.
func (s source) hint() table.Page {
	const lead = "To play games over this link:"
	if s.path == "standard input" {
		s.path = "FILE"
	}
	where := strings.Join(lists.Where(s.options.Where, func(condition string) bool { return condition != "" }), ",")
	words := []string{"saucerhunt compare salvo"}
	for _, setting := range []struct{ key, value, placeholder string }{
		{"network.trace", s.path, "FILE"},
		{"network.trace_column", s.options.Column, "NAME"},
		{"network.trace_unit", string(s.options.Unit), "UNIT"},
		{"network.trace_where", where, "COLUMN=VALUE"},
	} {
		if strings.ContainsFunc(setting.value, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar }) {
			setting.value = setting.placeholder
		}
		if setting.value != "" {
			words = append(words, "--set", shellWord(setting.key+"="+setting.value))
		}
	}
	command := strings.Join(words, " ")
	if len(lead+" "+command) <= table.Width && !strings.ContainsAny(command, `"'`) {
		return table.Page{table.Paragraph(lead + " " + command)}
	}
	return table.Page{table.Paragraph(lead), table.Drawing{command}} // which is not wrapped, so it can be pasted
}

// shellWord quotes a word so that a shell passes it on as it is. It prefers double quotes, which Windows knows too.
func shellWord(word string) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-=:", r)
	}
	switch {
	case !strings.ContainsFunc(word, odd):
		return word
	case !strings.ContainsAny(word, "\"$`!“”„") && !strings.Contains(word+`\`, `\\`):
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
