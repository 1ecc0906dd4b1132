package report

import (
	"io"
	"slices"

	"saucerhunt/internal/outdir"
	"saucerhunt/results/present"
	"saucerhunt/results/webpage"
)

// The names of a saved report's table and JSON document.
const (
	CSVName  = "result.csv"
	JSONName = "result.json"
)

// SavedNames returns the names in a folder that Save may write over.
func SavedNames() []string {
	return []string{CSVName, JSONName, webpage.ReportName, webpage.FiguresDir}
}

// Save writes the other files into a folder, then the report as CSV, and then
// all that SaveWithoutCSV does. On failure the folder is as it was.
func (r Report) Save(dir, footer string, others ...outdir.File) error {
	return r.SaveWithoutCSV(dir, footer, r.withCSV(others)...)
}

// SaveWithoutCSV writes the other files into a folder, then the report as JSON and, if it has plots, report.html,
// closed by the footer, and its figures, in place of the earlier page's. On failure the folder is as it was.
func (r Report) SaveWithoutCSV(dir, footer string, others ...outdir.File) error {
	batch, err := r.batchWithoutCSV(dir, footer, others)
	if err != nil {
		return err
	}
	return batch.Write(dir)
}

// HasPage reports whether saving it writes report.html.
func (r Report) HasPage() bool { return r.parts.Web != nil }

// Batch returns what Save would write into the folder.
func (r Report) Batch(dir, footer string, others ...outdir.File) (outdir.Batch, error) {
	return r.batchWithoutCSV(dir, footer, r.withCSV(others))
}

func (r Report) batchWithoutCSV(dir, footer string, others []outdir.File) (outdir.Batch, error) {
	files := append(slices.Clip(others), r.file(JSONName, JSON))
	if !r.HasPage() {
		return outdir.Batch{Files: files}, nil
	}
	page, err := r.parts.Web().Files(footer)
	return outdir.Batch{Files: append(files, page...), Earlier: webpage.SavedFigures(dir)}, err
}

func (r Report) withCSV(others []outdir.File) []outdir.File {
	return append(slices.Clip(others), r.file(CSVName, CSV))
}

func (r Report) file(name string, format Format) outdir.File {
	return present.FileOf(name, func(w io.Writer) error { return r.Write(w, format) })
}
