package table

import (
	"html"
	"strings"
)

// A Drawing is lines that keep their spacing. They hold no control characters, and only a command
// to be pasted may be wider than the Width.
type Drawing []string

var _ Block = Drawing(nil)

func (d Drawing) text() (string, error) { return strings.Join(d, "\n"), nil }

func (d Drawing) markdown() (string, error) {
	return "```text\n" + strings.Join(d, "\n") + "\n```", nil
}

func (d Drawing) html() string { return "<pre>" + html.EscapeString(strings.Join(d, "\n")) + "</pre>" }
