// Package prose words the small parts of messages.
package prose

import (
	"errors"
	"fmt"
	"strings"
)

// List joins items with commas and a last conjunction: "a, b or c".
func List(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Clip shortens users' text to a length that suits a one-line message.
func Clip(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// FirstFew lists items with "and", and only counts those after the first few.
func FirstFew(items []string) string {
	const most = 6
	if len(items) > most {
		items = append(items[:most-1:most-1], fmt.Sprintf("%d more", len(items)-most+1))
	}
	return List(items, "and")
}

// Wrap breaks our own text into lines of at most so many bytes.
func Wrap(text string, width int) []string {
	return Lines(strings.Fields(text), func(line string) bool { return len(line) <= width })
}

// Lines joins words into as few lines as fit. A word that does not fit stands alone.
func Lines(words []string, fits func(line string) bool) []string {
	var lines []string
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && fits(lines[last]+" "+word) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Cause returns the innermost error, without the layers that repeat an address or name a temporary file.
func Cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// Either returns the first words if a condition holds, and otherwise the second.
func Either(holds bool, words, otherwise string) string {
	if holds {
		return words
	}
	return otherwise
}
