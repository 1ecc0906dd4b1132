package datafile

import (
	"regexp"
	"slices"
	"strconv"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
)

// sampleRows is how many records from the top decide the layout.
const sampleRows = 200

// A layout is one way to read a file.
type layout struct {
	delimiter rune
	header    record
	// sepLine is 1 if the first line names the delimiter.
	sepLine int
	// expected counts the caller's names in the header, and fitting the rows that split into its columns.
	expected, fitting int
}

// findLayout tries each delimiter. The comma is last and loses ties, as it may be a decimal mark.
// headerOf picks the header from the first records, and counts the expected names in it.
func findLayout(text string, headerOf func([]record) (record, int)) (best layout, found bool) {
	delimiters, sepLine := []rune{'\t', ';', '|', ','}, 0
	// Excel's first line may name the delimiter.
	if match := regexp.MustCompile(`^"?(?i:sep)=([\t;|,:])"?[\t;, ]*\n`).FindStringSubmatch(text); match != nil {
		delimiters, sepLine = []rune(match[1]), 1
	}
	for _, delimiter := range delimiters {
		var sample []record
		for row := range records(text, delimiter) {
			row.cells = slices.Clone(row.cells)
			if row.line > sepLine {
				sample = append(sample, row)
			}
			if len(sample) == sampleRows {
				break
			}
		}
		l := layout{delimiter: delimiter, sepLine: sepLine}
		l.header, l.expected = headerOf(sample)
		if len(l.header.cells) == 0 {
			continue
		}
		for _, row := range sample {
			if row.line > l.header.line && len(row.cells) > 1 && len(row.cells) <= len(l.header.cells) && row.hasNumber() {
				l.fitting++
			}
		}
		if !found || slices.Compare(l.merit(), best.merit()) > 0 {
			best, found = l, true
		}
	}
	return best, found
}

// numberedHeader makes up a header as wide as the data.
func numberedHeader(sample []record) (header record, matches int) {
	for _, row := range sample {
		for row.isData() && len(header.cells) < len(row.cells) {
			header.cells = append(header.cells, strconv.Itoa(len(header.cells)+1))
		}
	}
	return header, 0
}

func (l layout) merit() []int { return []int{l.expected, l.fitting} }

// findHeader returns the record that is most like a header, if any is,
// and how many expected names it has. A header has expected names or no
// numbers. It may be a comment, as NumPy and gnuplot write it.
func findHeader(sample []record, expected []string) (header record, matches int) {
	best := []int{0}
	widths := make([]int, len(sample)+1) // of the widest data from each record on
	for i, row := range slices.Backward(sample) {
		widths[i] = widths[i+1]
		if row.isData() {
			widths[i] = max(widths[i], len(row.cells))
		}
	}
	for i, row := range sample {
		if best[0] >= 2 && row.isData() {
			break // the data has begun, and a later header must not hide it
		}
		names := foldAll(row.cells)
		if row.endsSurveyHeader() || !header.comment && slices.Equal(names, foldAll(header.cells)) {
			continue
		}
		matches := countIn(names, expected)
		words := len(lists.Where(row.cells, isWord))
		if words == 0 || matches == 0 && row.hasNumber() {
			continue
		}
		// Words beyond the width of the data are a title's, and prove nothing.
		width, onTop := widths[i+1], i+1 < len(sample) && sample[i+1].isData()
		merit := []int{matches, min(words, width), int(numeric.OneIf(!row.comment)), int(numeric.OneIf(onTop)), min(0, width-words)}
		if slices.Compare(merit, best) > 0 {
			header, best = row, merit
		}
	}
	return header, best[0]
}
