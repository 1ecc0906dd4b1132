package table

import (
	"slices"
	"strings"
	"testing"
)

func TestTextKeepsHeadersAndAlignsWideCharacters(t *testing.T) {
	got, err := Page{Table{
		{Header: "name_ms", Cells: []string{"光線", "a"}, Words: true},
		{Header: "two\nlines.x", Cells: []string{"1 ± 2", "3    "}},
	}}.Text()
	want := `             two
name_ms  lines.x
-------  -------
光線       1 ± 2
a          3
`
	if err != nil || got != want {
		t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
	}
}

func TestWideContentFitsAndLosesNothing(t *testing.T) {
	name := strings.Repeat("光", 32)
	wide := append(Table{{Header: "name", Cells: []string{name}, Words: true}},
		slices.Repeat(Table{{Header: "n", Cells: []string{"1,000,000,000"}}}, 9)...)
	got, err := Page{wide, Paragraph(strings.Repeat("about 1 ± 2 ", 40))}.Text()
	if err != nil || strings.Count(got, "1,000,000,000") != 9 || strings.Count(got, name) != 5 || strings.Count(got, "1 ± 2") != 40 {
		t.Errorf("error %v, or something is missing from\n%s", err, got)
	}
	for line := range strings.Lines(got) {
		if width(line) > Width {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"<b>a|b</b>": `\<b\>a\|b\</b\>`, "[x](y) *z* _w_": `\[x\](y) \*z\* \_w\_`, "game.tick_ms < 1": "game.tick_ms < 1",
	} {
		if got := escapeMarkdown(text); got != want {
			t.Errorf("Markdown: %s, want %s", got, want)
		}
	}
	for text, want := range map[string]string{"=1+1": "'=1+1", "@x": "'@x", "\t=1": "'\t=1", "-2": "'-2", "+a": "'+a", "a=b": "a=b", "": ""} {
		if got := SpreadsheetText(text); got != want {
			t.Errorf("spreadsheet: %q, want %q", got, want)
		}
	}
}
