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

func TestLongNamesWrapInATerminal(t *testing.T) {
	name := strings.Repeat("word ", 24)
	got, err := Page{Table{{Header: "name", Cells: []string{name}, Words: true}, {Header: "a", Cells: []string{"1"}}, {Header: "b", Cells: []string{"2"}}}}.Text()
	if lines := strings.Split(got, "\n"); err != nil || strings.Count(got, "word") != 24 || !strings.HasSuffix(lines[2], "1  2") || width(lines[2]) > Width {
		t.Errorf("got %v and\n%s", err, got)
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
}

func TestLabel(t *testing.T) {
	for text, want := range map[string]string{
		"plain name":                        "plain name",
		"two\nlines\tand a tab":             "two lines and a tab",
		"\x1b[31mred\u202e":                 "\ufffd[31mred\ufffd",
		"a" + strings.Repeat("-", 99) + "z": "a" + strings.Repeat("-", 18) + "…" + strings.Repeat("-", 18) + "z",
		strings.Repeat("光", 21):             strings.Repeat("光", 9) + "…" + strings.Repeat("光", 9),
	} {
		if got := Label(text); got != want {
			t.Errorf("Label(%q) = %q, want %q", text, got, want)
		}
	}
}
