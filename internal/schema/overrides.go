package schema

import (
	"slices"
	"strings"
)

// KeyOf returns the key of a KEY=VALUE, in lower case.
func KeyOf(override string) string {
	key, _, _ := strings.Cut(override, "=")
	return strings.ToLower(strings.TrimSpace(key))
}

// Sets reports whether any of the overrides is of the key.
func Sets(overrides []string, key string) bool {
	return slices.ContainsFunc(overrides, func(override string) bool { return KeyOf(override) == strings.ToLower(key) })
}
