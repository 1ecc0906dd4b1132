package datafile

import (
	"regexp"
	"slices"
)

// sampleRows is how many records from the top decide the layout.
const sampleRows = 200

// A layout is one way to read a file.
type layout struct {
	delimiter rune
	header    Row
	// expected counts the caller's names in the header, and fitting the rows that split into its columns.
	expected, fitting int
}

// findLayout tries each delimiter. The comma is last and loses ties, as it may be a decimal mark.
func findLayout(text string, expected []string) (best layout, found bool) {
	delimiters := []rune{'\t', ';', '|', ','}
	// Excel's first line may name the delimiter. It stays, emptied, so that line numbers hold.
	if match := regexp.MustCompile(`^"?(?i:sep)=([\t;|,:])"?[\t;, ]*\n`).FindStringSubmatch(text); match != nil {
		delimiters, text = []rune(match[1]), text[len(match[0])-1:]
	}
	expected = foldAll(expected)
	for _, delimiter := range delimiters {
		var sample []record
		for row := range records(text, delimiter) {
			if sample = append(sample, row); len(sample) == sampleRows {
				break
			}
		}
		at, matches := findHeader(sample, expected)
		if at < 0 {
			continue
		}
		l := layout{delimiter: delimiter, header: sample[at].Row, expected: matches}
		for _, row := range sample[at+1:] {
			if len(row.Cells) > 1 && len(row.Cells) <= len(l.header.Cells) && row.hasNumber() {
				l.fitting++
			}
		}
		if !found || slices.Compare(l.merit(), best.merit()) > 0 {
			best, found = l, true
		}
	}
	return best, found
}

func (l layout) merit() []int { return []int{l.expected, l.fitting} }

// findHeader returns the index of the record that is most like a header, or -1,
// and how many expected names it has. A header has expected names or no
// numbers. It may be a comment, as NumPy and gnuplot write it.
func findHeader(sample []record, expected []string) (at, matches int) {
	at = -1
	best := []int{0}
	widths := make([]int, len(sample)+1) // of the widest data from each record on
	for i, row := range slices.Backward(sample) {
		widths[i] = max(widths[i+1], oneIf(row.isData())*len(row.Cells))
	}
	for i, row := range sample {
		if best[0] >= 2 && row.isData() {
			break // the data has begun, and a later header must not hide it
		}
		names := foldAll(row.Cells)
		if at >= 0 && !sample[at].comment && slices.Equal(names, foldAll(sample[at].Cells)) {
			continue
		}
		matches := countIn(names, expected)
		words := 0
		for _, cell := range row.Cells {
			words += oneIf(isWord(cell))
		}
		if words == 0 || matches == 0 && row.hasNumber() {
			continue
		}
		// Words beyond the width of the data are a title's, and prove nothing.
		width, onTop := widths[i+1], i+1 < len(sample) && sample[i+1].isData()
		merit := []int{matches, min(words, width), oneIf(!row.comment), oneIf(onTop), min(0, width-words)}
		if slices.Compare(merit, best) > 0 {
			at, best = i, merit
		}
	}
	return at, best[0]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
