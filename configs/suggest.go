package configs

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"saucerhunt/internal/prose"
)

// nearestKey returns the dotted key that a mistyped one most likely meant. The
// last part weighs most, so a key in the wrong table or without its unit is found.
func nearestKey(typed string, keys []string) string {
	typed = strings.ToLower(prose.Clip(typed))
	typedTable, typedName := splitKey(typed)
	best, bestCost := "", 0.0
	for _, key := range keys {
		table, name := splitKey(strings.ToLower(key))
		cost := 3*wordDistance(typedName, name) + wordDistance(typedTable, table)
		if best == "" || cost < bestCost {
			best, bestCost = key, cost
		}
	}
	return best
}

// splitKey cuts a dotted key before its last part.
func splitKey(key string) (table, name string) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:]
}

// wordDistance is 0 for equal words and 1 for words with nothing in common.
func wordDistance(typed, known string) float64 {
	share := float64(levenshtein.ComputeDistance(typed, known)) / float64(max(len(typed), len(known), 1))
	if len(typed) >= 3 && strings.Contains(known, typed) {
		return share / 4
	}
	return share
}
