package report

import (
	"io"

	"saucerhunt/internal/outdir"
	"saucerhunt/internal/present"
	"saucerhunt/internal/webpage"
)

const (
	csvName  = "result.csv"
	jsonName = "result.json"
)

// SavedNames returns the names in a folder that Save may write over.
func SavedNames() []string {
	return []string{csvName, jsonName, webpage.ReportName, webpage.FiguresDir}
}

// Save writes the report into a folder as CSV and JSON, and then as SavePlots does.
func (r Report) Save(dir, footer string) error {
	as := func(name string, format Format) outdir.File {
		return present.FileOf(name, func(w io.Writer) error { return r.Write(w, format) })
	}
	if err := outdir.Write(dir, as(csvName, CSV), as(jsonName, JSON)); err != nil {
		return err
	}
	return r.SavePlots(dir, footer)
}

// SavePlots writes report.html, closed by the footer, and its figures into a
// folder. For a result with no plots it does nothing.
func (r Report) SavePlots(dir, footer string) error {
	if r.parts.Web == nil {
		return nil
	}
	files, err := r.parts.Web().Files(footer)
	if err != nil {
		return err
	}
	return outdir.Write(dir, files...)
}
