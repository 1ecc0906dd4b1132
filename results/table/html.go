package table

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"
)

// HTML lays the page out as paragraphs and tables.
func (p Page) HTML() (template.HTML, error) {
	text, err := p.join(func(block Block) (string, error) { return block.html(), nil })
	return template.HTML(text), err
}

func (p Paragraph) html() string { return "<p>" + htmlText(string(p)) + "</p>" }

// htmlText escapes text, and keeps each estimate on one line.
func htmlText(text string) string {
	return strings.ReplaceAll(html.EscapeString(text), " ± ", "&nbsp;±&nbsp;")
}

// A layout is a table's class, which tells the style sheet how to fit it on a phone.
type layout string

const (
	// inColumns stays a table, with each interval under its mean.
	inColumns layout = "figures"
	// inCards is too wide for that. Each row becomes its names, over its figures under their headers.
	inCards layout = "figures cards"
	// inLines holds sentences. Each cell becomes a line.
	inLines layout = "prose"
)

func (t Table) layout() layout {
	// In CSS pixels, for a screen of 390 and a wide font.
	const room, letter, padding = 366, 8, 6
	const longestPhrase = 60
	needed := 0
	for _, column := range t {
		if column.Verbatim || slices.ContainsFunc(column.Cells, func(cell string) bool { return len(cell) > longestPhrase }) {
			return inLines
		}
		needed += letter*column.leastWidth() + padding
	}
	if needed > room {
		return inCards
	}
	return inColumns
}

// leastWidth returns the column's width when its lines are broken wherever they can be.
func (c Column) leastWidth() int {
	pieces := strings.Fields(c.Header)
	for _, cell := range c.Cells {
		if c.Words {
			pieces = append(pieces, strings.Fields(strings.ReplaceAll(cell, "-", "- "))...)
		} else {
			mean, interval := splitEstimate(cell)
			pieces = append(pieces, mean, interval)
		}
	}
	widest := 0
	for _, piece := range pieces {
		widest = max(widest, width(piece))
	}
	return widest
}

// splitEstimate returns what stands before a ±, and the rest if there is one.
func splitEstimate(cell string) (mean, interval string) {
	mean, interval, found := strings.Cut(strings.Join(strings.Fields(cell), " "), " ± ")
	if found {
		interval = "± " + interval
	}
	return mean, interval
}

func (t Table) html() string {
	layout, names := t.layout(), len(t.names())
	var out strings.Builder
	fmt.Fprintf(&out, "<div class=\"table\" tabindex=\"0\"><table class=\"%s\">\n<thead><tr>", layout)
	for i, column := range t {
		fmt.Fprintf(&out, `<th scope="col"%s>%s</th>`, column.class(i < names), strings.ReplaceAll(htmlText(column.Header), "\n", "<br>"))
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
	for row := range t[0].Cells {
		out.WriteString("<tr>")
		for i, column := range t {
			var label string
			if layout != inColumns {
				header := strings.NewReplacer(".\n", ".", "\n", " ").Replace(column.Header)
				label = fmt.Sprintf(` data-label="%s"`, html.EscapeString(header))
			}
			fmt.Fprintf(&out, "<td%s%s>%s</td>", column.class(i < names), label, column.cellHTML(row))
		}
		out.WriteString("</tr>\n")
	}
	return out.String() + "</tbody></table></div>"
}

func (c Column) cellHTML(row int) string {
	switch {
	case row >= len(c.Cells):
		return ""
	case c.Verbatim:
		return html.EscapeString(c.Cells[row])
	case c.Words:
		return htmlText(strings.Join(strings.Fields(c.Cells[row]), " "))
	}
	mean, interval := splitEstimate(c.Cells[row])
	if interval == "" {
		return htmlText(mean)
	}
	return htmlText(mean) + " <span>" + htmlText(interval) + "</span>"
}

func (c Column) class(names bool) string {
	var classes []string
	add := func(applies bool, class string) {
		if applies {
			classes = append(classes, class)
		}
	}
	add(c.Words || c.Strong, "words")
	add(c.Strong, "strong")
	add(c.Verbatim, "verbatim")
	add(names, "name")
	if classes == nil {
		return ""
	}
	return ` class="` + strings.Join(classes, " ") + `"`
}
