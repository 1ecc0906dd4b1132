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

// html marks a table of sentences as prose, so that a narrow page can stack its cells.
func (t Table) html() string {
	const longestPhrase = 60
	kind := "figures"
	for _, column := range t {
		if slices.ContainsFunc(column.Cells, func(cell string) bool { return len(cell) > longestPhrase }) {
			kind = "prose"
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "<div class=\"table\" tabindex=\"0\"><table class=\"%s\">\n<thead><tr>", kind)
	for _, column := range t {
		fmt.Fprintf(&out, `<th scope="col"%s>%s</th>`, column.class(), strings.ReplaceAll(htmlText(column.Header), "\n", "<br>"))
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
	for row := range t[0].Cells {
		out.WriteString("<tr>")
		for _, column := range t {
			var label, cell string
			if kind == "prose" {
				label = fmt.Sprintf(` data-label="%s"`, html.EscapeString(column.Header))
			}
			if row < len(column.Cells) {
				cell = strings.Join(strings.Fields(column.Cells[row]), " ")
			}
			fmt.Fprintf(&out, "<td%s%s>%s</td>", column.class(), label, htmlText(cell))
		}
		out.WriteString("</tr>\n")
	}
	return out.String() + "</tbody></table></div>"
}

func (c Column) class() string {
	switch {
	case c.Strong:
		return ` class="words strong"`
	case c.Words:
		return ` class="words"`
	}
	return ""
}
