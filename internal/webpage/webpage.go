// Package webpage writes a report as one HTML file that needs nothing else.
package webpage

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"

	"saucerhunt/internal/figure"
	"saucerhunt/internal/outdir"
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

// Files returns the page, closed by the footer, and each of its figures as SVG and PNG.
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
				stem := fmt.Sprintf("%s/%s", FiguresDir, f.Name)
				files = append(files, outdir.File{Name: stem + ".svg", Make: f.SVG}, outdir.File{Name: stem + ".png", Make: f.PNG})
			}
		}
	}
	return append(files, outdir.Holding(ReportName, page.Bytes())), nil
}
