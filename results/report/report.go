// Package report describes results, and writes them as tables, JSON, CSV, Markdown or a web page.
package report

import (
	"encoding/json"
	"fmt"
	"io"

	"saucerhunt/results/present"
)

const formatVersion = present.FormatVersion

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
type Report struct{ parts present.Parts }

// Of returns a report made of parts that another package has built.
func Of(parts present.Parts) Report { return Report{parts} }

// Notes returns the cautions that belong with the figures. Every format but CSV includes them.
func (r Report) Notes() []string { return r.parts.Notes }

// Write writes the report in the format.
func (r Report) Write(w io.Writer, format Format) error {
	switch format {
	case Table:
		return writeText(w, r.parts.Page().Text)
	case Markdown:
		return writeText(w, r.parts.Page().Markdown)
	case JSON:
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r.parts.Document())
	case CSV:
		return present.WriteCSV(w, r.parts.Records())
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
