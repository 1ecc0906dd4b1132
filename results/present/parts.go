// Package present holds what reports are made of: figures as text, tidy records, and points to plot.
package present

import (
	"bytes"
	"io"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/outdir"
	"saucerhunt/results"
	"saucerhunt/results/exact"
	"saucerhunt/results/figure"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

// FormatVersion is the format_version of every JSON document.
const FormatVersion = 1

// Parts are a result in each of its forms. A form is made only when it is asked for.
type Parts struct {
	Page     func() table.Page
	Document func() any // for JSON
	Records  func() []Record
	// Web is nil for a result with no plots.
	Web   func() webpage.Page
	Notes []string
}

// Ready returns a part that is made already.
func Ready[Part any](part Part) func() Part { return func() Part { return part } }

// FileOf returns a file that holds what write writes.
func FileOf(name string, write func(io.Writer) error) outdir.File {
	return outdir.File{Name: name, Make: func() ([]byte, error) {
		var out bytes.Buffer
		err := write(&out)
		return out.Bytes(), err
	}}
}

// TableFile returns a CSV file with a record for each row. There may be no rows, so the header comes from the record of a zero row.
func TableFile[Row any](name string, rows []Row, record func(Row) Record) outdir.File {
	var zero Row
	return FileOf(name, func(w io.Writer) error { return writeCSV(w, record(zero), lists.Each(rows, record)) })
}

// ErrorBars ends the caption of a figure of estimates.
const ErrorBars = "Bars are 95% intervals; one that would fit inside its mark is not drawn."

// PointAt returns an estimate to plot, with its interval as the error bar.
func PointAt(x float64, estimate results.Estimate) figure.Point {
	return figure.Point{X: x, Y: float64(estimate.Mean), Error: float64(estimate.CI95)}
}

// LineCurve returns a fitted line to plot.
func LineCurve(line exact.LinearFit) figure.Curve {
	return figure.Curve{Name: "linear fit", At: func(x float64) float64 { return line.Intercept + line.Slope*x }}
}

// FitCurves returns a line and, if it is defined, an exponential to plot.
func FitCurves(line exact.LinearFit, exponential exact.ExponentialFit) []figure.Curve {
	if !results.Number(exponential.Rate).Defined() {
		return []figure.Curve{LineCurve(line)}
	}
	return []figure.Curve{LineCurve(line), {Name: "exponential fit", At: exponential.At, Stroke: figure.Dashed}}
}
