package results

import (
	"cmp"
	"slices"
)

// Holm sets each pair's PHolm: its p-value corrected, by Holm's method, for
// there being so many pairs. A pair with no p-value counts among them and gets none.
func Holm(pairs []Pair) {
	var tested []*Pair
	for i := range pairs {
		if pairs[i].PHolm = Undefined(); pairs[i].P.Defined() {
			tested = append(tested, &pairs[i])
		}
	}
	slices.SortStableFunc(tested, func(a, b *Pair) int { return cmp.Compare(a.P, b.P) })
	var highest Number
	for i, pair := range tested {
		highest = max(highest, min(1, pair.P*Number(len(pairs)-i)))
		pair.PHolm = highest
	}
}
