package report

import (
	"io"
	"slices"

	"saucerhunt/internal/outdir"
	"saucerhunt/internal/present"
	"saucerhunt/internal/webpage"
)

const (
	csvName = "result.csv"
	// JSONName is that of a saved report's JSON document.
	JSONName = "result.json"
)

// SavedNames returns the names in a folder that Save may write over.
func SavedNames() []string {
	return []string{csvName, JSONName, webpage.ReportName, webpage.FiguresDir}
}

// Save writes the other files into a folder, then the report as CSV, and then
// all that SaveWithoutCSV does. On failure the folder is as it was.
func (r Report) Save(dir, footer string, others ...outdir.File) error {
	return r.SaveWithoutCSV(dir, footer, append(slices.Clip(others), r.file(csvName, CSV))...)
}

// SaveWithoutCSV writes the other files into a folder, then the report as JSON and, if it
// has plots, report.html, closed by the footer, and its figures. On failure the folder is as it was.
func (r Report) SaveWithoutCSV(dir, footer string, others ...outdir.File) error {
	files := append(slices.Clip(others), r.file(JSONName, JSON))
	if r.parts.Web != nil {
		page, err := r.parts.Web().Files(footer)
		if err != nil {
			return err
		}
		files = append(files, page...)
	}
	return outdir.Write(dir, files...)
}

func (r Report) file(name string, format Format) outdir.File {
	return present.FileOf(name, func(w io.Writer) error { return r.Write(w, format) })
}
