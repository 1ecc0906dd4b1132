package report

import (
	"fmt"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
)

// tables gives each condition a row, or in a large grid a cell.
func (g grid) tables() table.Page {
	const mostRows = 120
	across := longestAxis(g.axes)
	if g.axes.Size() > mostRows && g.axes.Size() > 2*len(g.axes[across].Values) {
		return g.crossTables(across)
	}
	var page table.Page
	all := conditionsAtFirst(g.axes)
	columns := valueColumns(g.axes, all, -1)
	for _, m := range slices.Concat(g.primary, g.flows, g.details) {
		if m.startsTable {
			page, columns = append(page, columns), valueColumns(g.axes, all, -1)
		}
		columns = append(columns, m.column(strings.Replace(m.label, " of ", "\n", 1), lists.Each(all, m.of)))
	}
	return append(page, columns)
}

func (g grid) crossTables(across int) table.Page {
	measures := slices.Clone(g.primary)
	shown := measures[:1]
	if last := measures[len(measures)-1]; last.signed {
		shown = append(shown, last)
	}
	shown = slices.Concat(shown, g.flows)
	axis, starts := g.axes[across], conditionsAtFirst(g.axes, across)
	var page table.Page
	for _, m := range shown {
		columns := valueColumns(g.axes, starts, across)
		for i, value := range axis.Values {
			estimates := lists.Each(starts, func(start int) results.Estimate { return m.of(start + i*g.axes.Stride(across)) })
			columns = append(columns, m.column(string(value), estimates))
		}
		page = append(page, table.Paragraph(fmt.Sprintf("%s, with a column for each %s:", m.label, axis.Key)), columns)
	}
	return append(page, table.Paragraph("The CSV and JSON formats hold every figure."))
}

func (m measure) column(header string, estimates []results.Estimate) table.Column {
	column := present.EstimateColumn(header, estimates)
	if m.signed {
		return present.Signed(column, estimates)
	}
	return column
}

// valueColumns names the conditions by their values on all axes but one.
func valueColumns(axes vary.Axes, conditions []int, leftOut int) table.Table {
	var columns table.Table
	for i, axis := range axes {
		if i == leftOut {
			continue
		}
		dot := strings.LastIndexByte(axis.Key, '.') + 1
		column := present.ColumnOf(axis.Key[:dot]+"\n"+axis.Key[dot:], conditions, func(c int) string { return string(axes.Value(c, i)) })
		_, isNumber := axis.Values[0].Number()
		column.Names, column.Words = true, !isNumber
		columns = append(columns, column)
	}
	return columns
}
