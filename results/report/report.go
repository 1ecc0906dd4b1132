// Package report words results and writes them as tables, JSON, CSV or Markdown.
package report

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"

	"saucerhunt/internal/table"
	"saucerhunt/results"
)

const formatVersion = 1

// A Format is a way to write a report.
type Format string

// The formats.
const (
	Table    Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
)

// Choices lists the valid formats.
func (Format) Choices() []string {
	return []string{string(Table), string(JSON), string(CSV), string(Markdown)}
}

// A Report is a result, ready to be written in any format.
type Report struct {
	page     table.Page
	document any // for JSON
	records  []record
	notes    []string
}

// Notes returns the cautions that belong with the figures. Every format but CSV includes them.
func (r Report) Notes() []string { return r.notes }

// Write writes the report in the format.
func (r Report) Write(w io.Writer, format Format) error {
	switch format {
	case Table:
		return writeText(w, r.page.Text)
	case Markdown:
		return writeText(w, r.page.Markdown)
	case JSON:
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r.document)
	case CSV:
		return csv.NewWriter(w).WriteAll(linesOf(r.records))
	default:
		return fmt.Errorf("unknown format %q", format)
	}
}

func writeText(w io.Writer, render func() (string, error)) error {
	text, err := render()
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}

type runDocument struct {
	FormatVersion int `json:"format_version"`
	results.Run
	Notes []string `json:"notes"`
}

func documentOf(run results.Run) runDocument {
	return runDocument{FormatVersion: formatVersion, Run: run, Notes: notesOn(run)}
}

func paragraphs(prefix string, texts []string) table.Page {
	var page table.Page
	for _, text := range texts {
		page = append(page, table.Paragraph(prefix+text))
	}
	return page
}
