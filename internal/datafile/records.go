package datafile

import (
	"bufio"
	"encoding/csv"
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"saucerhunt/internal/prose"
)

// A record is a row or a comment that is not empty. Its last cell is not empty either.
type record struct {
	line    int
	cells   []string
	comment bool
	// unclosed marks a line with a stray quote, whose cells are unknown.
	unclosed bool
}

func (r record) hasNumber() bool { return slices.ContainsFunc(r.cells, IsNumber) }
func (r record) isData() bool    { return !r.comment && r.hasNumber() }

// endsSurveyHeader reports whether this is the last of the three header rows that Qualtrics exports.
func (r record) endsSurveyHeader() bool {
	return len(r.cells) > 0 && strings.HasPrefix(r.cells[0], "{") && strings.Contains(r.cells[0], "ImportId")
}

// records splits text into records, each of whose cells last until the next.
// A comment or a stray quote affects only its own line.
func records(text string, delimiter rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		split := newSplitter(delimiter)
		for rest, line := text, 1; rest != ""; {
			r, length := split.next(rest)
			for i, cell := range r.cells {
				r.cells[i] = clean(cell)
			}
			for len(r.cells) > 0 && r.cells[len(r.cells)-1] == "" {
				r.cells = r.cells[:len(r.cells)-1]
			}
			r.line = line
			if (len(r.cells) > 0 || r.unclosed) && !yield(r) {
				return
			}
			rest, line = rest[length:], line+strings.Count(rest[:length], "\n")
		}
	}
}

// A splitter is a CSV reader that is handed its text a record at a time.
type splitter struct {
	*csv.Reader
	source strings.Reader
	buffer *bufio.Reader
}

func newSplitter(delimiter rune) *splitter {
	s := &splitter{buffer: bufio.NewReader(nil)}
	s.Reader = csv.NewReader(s.buffer)
	s.Comma, s.TrimLeadingSpace, s.LazyQuotes, s.ReuseRecord, s.FieldsPerRecord = delimiter, delimiter != '\t', true, true, -1
	return s
}

// next returns the first record of text, and its length in bytes.
func (s *splitter) next(text string) (r record, length int) {
	const longestQuoted = 64 << 10
	line, _, _ := strings.Cut(text, "\n")
	length = min(len(line)+1, len(text))
	source := strings.TrimLeft(line, " "+byteOrderMark)
	indent := len(line) - len(source)
	r.comment = s.isComment(source)
	if r.comment {
		source = strings.TrimLeft(source, "#")
	} else if strings.Contains(source, `"`) { // a quoted cell may go on for several lines
		source = text[indent:min(len(text), length+longestQuoted)]
	}
	s.source.Reset(source)
	s.buffer.Reset(&s.source)
	start := s.InputOffset()
	r.cells, _ = s.Read() // with lazy quotes, only an empty line is an error
	read := source[:s.InputOffset()-start]
	for _, cell := range r.cells {
		// Lazy quotes let a stray one swallow the lines below it.
		if strings.Contains(cell, "\n") && !strings.Contains(read, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`) {
			return record{unclosed: true}, length
		}
	}
	return r, max(length, indent+len(read))
}

// isComment excepts a first cell that is only "#", which heads row numbers, or a spreadsheet's #N/A.
func (s *splitter) isComment(line string) bool {
	return strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "#"+string(s.Comma)) && !strings.HasPrefix(line, "#N/A")
}

// byteOrderMark turns up inside text where files were joined.
const byteOrderMark = "\uFEFF"

// clean makes cells that look the same equal.
func clean(cell string) string {
	const invisible = byteOrderMark + "\u200B\u200E\u200F"
	cell = strings.TrimFunc(norm.NFC.String(cell), func(r rune) bool {
		return unicode.IsSpace(r) || r > unicode.MaxASCII && strings.ContainsRune(invisible, r)
	})
	return prose.FromSpreadsheetText(cell)
}
