package datafile

import (
	"bufio"
	"encoding/csv"
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"saucerhunt/internal/table"
)

// A record is a row or a comment that is not empty. Its last cell is not empty either.
type record struct {
	Row
	comment bool
}

func (r record) hasNumber() bool { return slices.ContainsFunc(r.Cells, isNumber) }
func (r record) isData() bool    { return !r.comment && r.hasNumber() }

// records splits text into records. A comment or a stray quote affects only its own line.
func records(text string, delimiter rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		split := splitter{delimiter: delimiter, buffer: bufio.NewReader(nil)}
		for rest, line := text, 1; rest != ""; {
			cells, comment, length := split.next(rest)
			for i, cell := range cells {
				cells[i] = clean(cell)
			}
			for len(cells) > 0 && cells[len(cells)-1] == "" {
				cells = cells[:len(cells)-1]
			}
			if len(cells) > 0 && !yield(record{Row{line, cells}, comment}) {
				return
			}
			rest, line = rest[length:], line+strings.Count(rest[:length], "\n")
		}
	}
}

type splitter struct {
	delimiter rune
	buffer    *bufio.Reader
}

// next returns the first record of text, and its length in bytes.
func (s splitter) next(text string) (cells []string, comment bool, length int) {
	line, _, _ := strings.Cut(text, "\n")
	length = min(len(line)+1, len(text))
	line = strings.TrimLeft(line, " "+byteOrderMark)
	if comment = s.isComment(line); comment {
		line = strings.TrimLeft(line, "#")
	} else if strings.Contains(line, `"`) {
		// A quoted cell may go on for several lines.
		reader := s.reader(text)
		if cells, err := reader.Read(); err == nil {
			return cells, false, int(reader.InputOffset())
		}
	}
	reader := s.reader(line)
	reader.LazyQuotes = true
	cells, _ = reader.Read() // with lazy quotes, only an empty line is an error
	return cells, comment, length
}

func (s splitter) reader(text string) *csv.Reader {
	s.buffer.Reset(strings.NewReader(text))
	reader := csv.NewReader(s.buffer)
	reader.Comma, reader.TrimLeadingSpace = s.delimiter, s.delimiter != '\t'
	return reader
}

// isComment excepts a first cell that is only "#", which heads row numbers, or a spreadsheet's #N/A.
func (s splitter) isComment(line string) bool {
	return strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "#"+string(s.delimiter)) && !strings.HasPrefix(line, "#N/A")
}

// byteOrderMark turns up inside text where files were joined.
const byteOrderMark = "\uFEFF"

// clean makes cells that look the same equal.
func clean(cell string) string {
	const invisible = byteOrderMark + "\u200B\u200E\u200F"
	return table.FromSpreadsheetText(strings.TrimFunc(norm.NFC.String(cell), func(r rune) bool {
		return unicode.IsSpace(r) || r > unicode.MaxASCII && strings.ContainsRune(invisible, r)
	}))
}
