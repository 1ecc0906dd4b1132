package schema

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// UnknownChoice words the error for a value that is none of the choices.
func UnknownChoice(what, value string, choices []string) string {
	return fmt.Sprintf("unknown %s %q; use %s", what, Clip(value), OneOf(choices))
}

// OneOf lists alternatives in prose: "a, b or c".
func OneOf(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// Clip shortens users' text to a length that suits a one-line message.
func Clip(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// Nearest returns the dotted key that a mistyped one most likely meant. The
// last part weighs most, so a key in the wrong table or without its unit is found.
func Nearest(typed string, keys []string) string {
	typed = strings.ToLower(Clip(typed))
	typedTable, typedName := Split(typed)
	best, bestCost := "", 0.0
	for _, key := range keys {
		table, name := Split(strings.ToLower(key))
		cost := 3*unlikeness(typedName, name) + unlikeness(typedTable, table)
		if best == "" || cost < bestCost {
			best, bestCost = key, cost
		}
	}
	return best
}

// Split cuts a dotted key before its last part.
func Split(key string) (table, name string) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:]
}

// unlikeness is 0 for equal words and 1 for words with nothing in common.
func unlikeness(typed, known string) float64 {
	share := float64(levenshtein.ComputeDistance(typed, known)) / float64(max(len(typed), len(known), 1))
	if len(typed) >= 3 && strings.Contains(known, typed) {
		return share / 4
	}
	return share
}
