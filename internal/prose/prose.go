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
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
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
