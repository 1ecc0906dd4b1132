package table

import (
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// A Table is columns, the first of which names the rows. A shorter column ends
// in blanks. A table too wide for a terminal continues below, with the names repeated.
type Table []Column

// A Column is a header, which may have several lines, and a cell for each row.
type Column struct {
	Header string
	Cells  []string
	// Words aligns the column left. Other columns hold numbers.
	Words bool
	// Names makes a column that follows the first help it name the rows.
	Names bool
	// Strong makes the column's words stand out in HTML.
	Strong bool
	// Verbatim keeps the cells' line breaks and spaces in HTML.
	Verbatim bool
}

const gutter = "  "

func (c Column) width() int {
	widest := 0
	for _, text := range append([]string{c.Header}, c.Cells...) {
		for line := range strings.SplitSeq(text, "\n") {
			widest = max(widest, width(line))
		}
	}
	return widest
}

func (t Table) text() (string, error) {
	var parts []string
	for _, part := range t.wrapNames().split() {
		rendered, err := part.alignHeaders().render(
			tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
				Borders:  tw.BorderNone,
				Symbols:  tw.NewSymbolCustom("ruled").WithRow("-").WithColumn(gutter).WithCenter(gutter),
				Settings: tw.Settings{Lines: tw.Lines{ShowHeaderLine: tw.On}},
			})),
			tablewriter.WithPadding(tw.PaddingNone),
		)
		if err != nil {
			return "", err
		}
		var trimmed strings.Builder
		for line := range strings.Lines(rendered) {
			trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
		parts = append(parts, trimmed.String())
	}
	return strings.Join(parts, "\n"), nil
}

// names returns the columns that name the rows.
func (t Table) names() Table {
	count := 1
	for count < len(t) && t[count].Names {
		count++
	}
	return t[:count:count]
}

func (t Table) width() int {
	total := len(gutter) * (len(t) - 1)
	for _, column := range t {
		total += column.width()
	}
	return total
}

// wrapNames breaks the rows' names between words if they would leave the figures too little of a terminal's line.
func (t Table) wrapNames() Table {
	const mostForNames, wrappedNames = 80, 60
	names := t.names()
	if names.width() <= mostForNames {
		return t
	}
	fits := func(line string) bool { return width(line) <= wrappedNames/len(names) }
	wrapped := slices.Clone(t)
	for i, column := range names {
		wrapped[i].Cells = lists.Each(column.Cells, func(cell string) string { return strings.Join(prose.Lines(strings.Fields(cell), fits), "\n") })
	}
	return wrapped
}

func (t Table) split() []Table {
	names, namesWidth := t.names(), t.names().width()
	parts, used := []Table{names}, namesWidth
	for _, column := range t[len(names):] {
		needed := len(gutter) + column.width()
		if used+needed > Width && len(parts[len(parts)-1]) > len(names) {
			parts = append(parts, names)
			used = namesWidth
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], column)
		used += needed
	}
	return parts
}

// alignHeaders moves short headers down, next to their cells.
func (t Table) alignHeaders() Table {
	breaks := 0
	for _, column := range t {
		breaks = max(breaks, strings.Count(column.Header, "\n"))
	}
	aligned := make(Table, len(t))
	for i, column := range t {
		column.Header = strings.Repeat(" \n", breaks-strings.Count(column.Header, "\n")) + column.Header
		aligned[i] = column
	}
	return aligned
}

func (t Table) markdown() (string, error) {
	escaped := make(Table, len(t))
	for i, column := range t {
		escaped[i] = Column{Header: escapeMarkdown(strings.ReplaceAll(column.Header, "\n", " ")), Words: column.Words}
		for _, cell := range column.Cells {
			escaped[i].Cells = append(escaped[i].Cells, escapeMarkdown(strings.Join(strings.Fields(cell), " ")))
		}
	}
	return escaped.render(tablewriter.WithRenderer(renderer.NewMarkdown()))
}

func (t Table) render(style ...tablewriter.Option) (string, error) {
	headers, alignment := make([]string, len(t)), make(tw.Alignment, len(t))
	rows := make([][]string, len(t[0].Cells))
	for i, column := range t {
		headers[i], alignment[i] = column.Header, tw.AlignRight
		if column.Words {
			alignment[i] = tw.AlignLeft
		}
		cells := make([]string, len(rows))
		copy(cells, column.Cells)
		for row, cell := range cells {
			rows[row] = append(rows[row], cell)
		}
	}
	var out strings.Builder
	writer := tablewriter.NewTable(&out, append(style,
		tablewriter.WithAlignment(alignment),
		tablewriter.WithEastAsian(tw.Off),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithTrimLine(tw.Off),
	)...)
	writer.Header(headers)
	if err := writer.Bulk(rows); err != nil {
		return "", err
	}
	err := writer.Render()
	return out.String(), err
}
