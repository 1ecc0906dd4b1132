package schema

import "strings"

// A Foreign is a table whose keys belong to another config, and are left for that one to check.
type Foreign struct {
	// Given tells an empty table from none.
	Given bool
	Pairs []Pair
}

// A Pair is a dotted key, and its value or list of values as text.
type Pair struct {
	Key   string
	Items []string
}

// SameKey ignores letter case, as configs do.
func (p Pair) SameKey(other Pair) bool { return strings.EqualFold(p.Key, other.Key) }

// String returns the pair as --set and --vary take it.
func (p Pair) String() string { return p.Key + "=" + strings.Join(p.Items, ",") }
