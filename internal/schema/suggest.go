package schema

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"saucerhunt/internal/prose"
)

// UnknownChoice words the error for a value that is none of the choices.
func UnknownChoice(what, value string, choices []string) string {
	return fmt.Sprintf("unknown %s %q; use %s", what, prose.Clip(value), prose.List(choices, "or"))
}

// Nearest returns the dotted key that a mistyped one most likely meant. The
// last part weighs most, so a key in the wrong table or without its unit is found.
func Nearest(typed string, keys []string) string {
	typed = strings.ToLower(prose.Clip(typed))
	typedTable, typedName := split(typed)
	best, bestCost := "", 0.0
	for _, key := range keys {
		table, name := split(strings.ToLower(key))
		cost := 3*unlikeness(typedName, name) + unlikeness(typedTable, table)
		if best == "" || cost < bestCost {
			best, bestCost = key, cost
		}
	}
	return best
}

// split cuts a dotted key before its last part.
func split(key string) (table, name string) {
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
