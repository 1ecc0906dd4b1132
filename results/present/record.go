package present

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/vary"
)

// A Record is one row of tidy data.
type Record []Cell

// A Cell is a value beside its column's name.
type Cell struct {
	column, text string
	kind         kind
}

// A kind is a type of the Table Schema standard.
type kind string

const (
	words   kind = "string"
	integer kind = "integer"
	number  kind = "number"
	boolean kind = "boolean"
)

// TextCell holds text, which may be a user's.
func TextCell(column, text string) Cell { return Cell{column, text, words} }

// CountCell holds a whole number.
func CountCell[N int | int64](column string, n N) Cell {
	return Cell{column, strconv.FormatInt(int64(n), 10), integer}
}

// NumberCell leaves an undefined number empty.
func NumberCell(column string, n results.Number) Cell {
	if !n.Defined() {
		return Cell{column, "", number}
	}
	return Cell{column, strconv.FormatFloat(float64(n), 'g', -1, 64), number}
}

// BoolCell holds true or false.
func BoolCell(column string, truth bool) Cell {
	return Cell{column, strconv.FormatBool(truth), boolean}
}

// ValueCell holds a config value, as whichever type it is.
func ValueCell(column string, value vary.Value) Cell {
	if _, isNumber := value.Number(); isNumber {
		return Cell{column, string(value), number}
	}
	if value == "true" || value == "false" {
		return Cell{column, string(value), boolean}
	}
	return TextCell(column, string(value))
}

// EstimateCells holds a mean, and its interval in a second column.
func EstimateCells(column string, estimate results.Estimate) Record {
	return Record{NumberCell(column, estimate.Mean), NumberCell(column+"_ci95", estimate.CI95)}
}

// WriteCSV writes one or more records under a header. No text in it is a formula to a spreadsheet, or a command to a terminal.
func WriteCSV(w io.Writer, records []Record) error { return writeCSV(w, records[0], records) }

func writeCSV(w io.Writer, header Record, records []Record) error {
	lines := [][]string{lists.Each(header, func(c Cell) string { return csvText(c.column) })}
	for _, record := range records {
		lines = append(lines, lists.Each(record, func(c Cell) string {
			if c.kind == words {
				return csvText(c.text)
			}
			return c.text
		}))
	}
	return csv.NewWriter(w).WriteAll(lines)
}

func csvText(text string) string { return prose.SpreadsheetText(prose.EscapeControls(text)) }

// MarshalJSON writes the record as an object, with its columns in order.
func (r Record) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, cell := range r {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(appendQuoted(out, cell.column), ':')
		switch {
		case cell.kind == words:
			out = appendQuoted(out, cell.text)
		case cell.text == "":
			out = append(out, "null"...)
		default:
			out = append(out, cell.text...)
		}
	}
	return append(out, '}'), nil
}

func appendQuoted(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // text always has a JSON form
	return append(out, quoted...)
}

// A Schema describes records by the Table Schema standard, which pandas reads.
type Schema struct {
	Fields []field `json:"fields"`
}

type field struct {
	Name string `json:"name"`
	Type kind   `json:"type"`
}

// Schema returns the record's columns and their types.
func (r Record) Schema() Schema {
	return Schema{lists.Each(r, func(c Cell) field { return field{c.column, c.kind} })}
}
