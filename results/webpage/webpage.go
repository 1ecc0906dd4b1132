// Package webpage writes a report as one HTML file that needs nothing else.
package webpage

import (
	"bytes"
	_ "embed"
	"html/template"
	"os"
	"path"
	"path/filepath"

	"saucerhunt/internal/outdir"
	"saucerhunt/results/figure"
)

//go:embed page.html
var layout string

// The names that Files uses.
const (
	ReportName = "report.html"
	FiguresDir = "figures"
)

// A Page is a titled sequence of sections.
type Page struct {
	Title    string
	Sections []Section
}

// A Section with no heading is an introduction.
type Section struct {
	Heading string
	Blocks  []Block
}

// A Block is a table.Page or a figure.Figure.
type Block interface {
	HTML() (template.HTML, error)
}

// Files returns the page, closed by the footer, and each of its figures as SVG and PNG, and as PDF if it is for print.
func (p Page) Files(footer string) ([]outdir.File, error) {
	parsed, err := template.New("page").Parse(layout)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	const fewestForContents = 4
	if err := parsed.Execute(&page, struct {
		Page
		Footer   string
		Contents bool
	}{p, footer, len(p.Sections) >= fewestForContents}); err != nil {
		return nil, err
	}
	var files []outdir.File
	for _, section := range p.Sections {
		for _, block := range section.Blocks {
			if f, isFigure := block.(figure.Figure); isFigure {
				svg, png := FigureFiles(f.Name)
				files = append(files, outdir.File{Name: svg, Make: f.SVG}, outdir.File{Name: png, Make: f.PNG})
				if f.ForPrint {
					files = append(files, outdir.File{Name: pdfOf(f.Name), Make: f.PDF})
				}
			}
		}
	}
	return append(files, outdir.Holding(ReportName, page.Bytes())), nil
}

// FigureFiles returns the names of a figure's files.
func FigureFiles(name string) (svg, png string) {
	stem := path.Join(FiguresDir, name)
	return stem + ".svg", stem + ".png"
}

func pdfOf(name string) string { return path.Join(FiguresDir, name) + ".pdf" }

// SavedFigures returns the names of the files that were saved with the page that is in a folder, if one is.
func SavedFigures(dir string) []string {
	page, _ := os.ReadFile(filepath.Join(dir, ReportName)) // without it, no file is known to be ours
	var names []string
	for _, name := range figure.NamesIn(page) {
		svg, png := FigureFiles(name)
		names = append(names, svg, png, pdfOf(name))
	}
	return names
}
