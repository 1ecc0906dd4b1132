package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"saucerhunt/internal/lists"
)

// The most columns of a label, and of one that is kept long for what it tells apart.
const shortLabel, longLabel = 40, 120

// Label makes any text safe for a cell or a sentence: one short line with no control
// characters. Long text loses its middle. A name that stands among others needs a Labeller.
func Label(text string) string {
	label, _ := shorten(oneLine(text), shortLabel)
	return label
}

// Labeller returns a Label for each of the names that gives no two of them labels that read the same.
// Names stay long unless all would lose the same words. Those that still read alike are followed by the part that differs.
func Labeller(names ...string) func(name string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	labels, lost := labelsOf(names, shortLabel)
	if len(lost) > 1 || lookalikes(labels) != nil {
		labels, _ = labelsOf(names, longLabel)
	}
	for _, group := range lookalikes(labels) {
		for i, part := range differingParts(lists.Each(group, func(place int) string { return names[place] })) {
			labels[group[i]] += " [" + part + "]"
		}
	}
	if lookalikes(labels) != nil {
		for i := range labels {
			labels[i] += fmt.Sprintf(" #%d", i+1)
		}
	}
	return func(name string) string {
		if i, found := slices.BinarySearch(names, name); found {
			return labels[i]
		}
		return Label(name)
	}
}

// Labels returns the names as their Labeller gives them.
func Labels(names []string) []string { return lists.Each(names, Labeller(names...)) }

// labelsOf shortens each name to at most so many columns, and returns the set of the pieces cut out.
func labelsOf(names []string, most int) (labels []string, lost map[string]bool) {
	lost = map[string]bool{}
	for _, name := range names {
		label, middle := shorten(oneLine(name), most)
		labels = append(labels, label)
		if middle != "" {
			lost[middle] = true
		}
	}
	return labels, lost
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(text), " "))
}

// shorten takes out the middle of text that is wider than so many columns, and returns that too.
func shorten(text string, most int) (label, middle string) {
	const mostBytes = 1000
	label, runes := text, []rune(text)
	for keep := min(len(runes), most) / 2; len(label) > mostBytes || width(label) > most; keep-- {
		label = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
		middle = string(runes[keep : len(runes)-keep])
	}
	return label, middle
}

// lookalikes returns the places of labels that read the same, in groups.
func lookalikes(labels []string) [][]int {
	places := map[string][]int{}
	for i, label := range labels {
		seen := oneLine(strings.Map(func(r rune) rune {
			if !unicode.IsGraphic(r) || unicode.Is(unicode.Variation_Selector, r) {
				return -1
			}
			return r
		}, norm.NFC.String(label)))
		places[seen] = append(places[seen], i)
	}
	var groups [][]int
	for _, group := range places {
		if len(group) > 1 {
			groups = append(groups, group)
		}
	}
	return groups
}

// differingParts returns each text without most of the start and the end that all share, and with what cannot be seen spelled out.
func differingParts(texts []string) []string {
	const context = 6
	all := lists.Each(texts, func(text string) []rune { return []rune(text) })
	first := all[0]
	start, end := len(first), len(first)
	for _, runes := range all {
		start = lists.SharedStart(first[:start], runes)
	}
	for _, runes := range all {
		end = min(end, lists.SharedStart(reversed(first[start:]), reversed(runes[start:])))
	}
	return lists.Each(all, func(runes []rune) string {
		quoted := strconv.QuoteToASCII(string(runes[max(0, start-context) : len(runes)-max(0, end-context)]))
		return Label(strings.ReplaceAll(quoted, "  ", ` \x20`))
	})
}

func reversed(runes []rune) []rune {
	runes = slices.Clone(runes)
	slices.Reverse(runes)
	return runes
}
