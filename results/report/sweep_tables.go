package report

import (
	"fmt"
	"slices"
	"strings"

	"saucerhunt/internal/present"
	"saucerhunt/internal/table"
	"saucerhunt/results"
)

// sweepTables gives each condition a row, or in a large grid a cell.
func sweepTables(sweep results.Sweep) table.Page {
	const mostRows = 120
	across := longestAxis(sweep.Axes)
	if len(sweep.Conditions) > mostRows && len(sweep.Conditions) > 2*len(sweep.Axes[across].Values) {
		return crossTables(sweep, across)
	}
	columns := valueColumns(sweep.Axes, startsAlong(sweep.Axes), -1)
	for _, m := range slices.Concat(measuresOf(sweep), flowMeasuresOf(sweep), accuraciesOf(sweep)) {
		header := strings.Replace(m.label, " of ", "\n", 1)
		columns = append(columns, m.column(header, present.Each(sweep.Conditions, m.of)))
	}
	return table.Page{columns}
}

func crossTables(sweep results.Sweep, across int) table.Page {
	measures := measuresOf(sweep)
	shown := measures[:1]
	if last := measures[len(measures)-1]; last.signed {
		shown = append(shown, last)
	}
	shown = slices.Concat(shown, flowMeasuresOf(sweep))
	axis, starts := sweep.Axes[across], startsAlong(sweep.Axes, across)
	var page table.Page
	for _, m := range shown {
		columns := valueColumns(sweep.Axes, starts, across)
		for i, value := range axis.Values {
			estimates := present.Each(starts, func(start int) results.Estimate { return m.of(sweep.Conditions[start+i*sweep.Axes.Stride(across)]) })
			columns = append(columns, m.column(string(value), estimates))
		}
		page = append(page, table.Paragraph(fmt.Sprintf("%s, with a column for each %s:", m.label, axis.Key)), columns)
	}
	return append(page, table.Paragraph("The CSV and JSON formats hold every figure of every weapon."))
}

func (m measure) column(header string, estimates []results.Estimate) table.Column {
	column := present.EstimateColumn(header, estimates)
	if m.signed {
		return present.Signed(column, estimates)
	}
	return column
}

// valueColumns names the conditions by their values on all axes but one.
func valueColumns(axes results.Axes, conditions []int, leftOut int) table.Table {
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
