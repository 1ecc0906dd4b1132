package results

import (
	"cmp"
	"slices"
)

// Alpha is the level of significance, which matches the 95% intervals.
const Alpha = 0.05

// Significant reports whether a p-value is under Alpha. An undefined one is not.
func (n Number) Significant() bool { return n < Alpha }

// Holm sets each pair's PHolm to its p-value corrected by Holm's method.
func Holm(pairs []Pair) {
	ps := make([]Number, len(pairs))
	for i, pair := range pairs {
		ps[i] = pair.P
	}
	for i, p := range HolmCorrected(ps) {
		pairs[i].PHolm = p
	}
}

// HolmCorrected corrects p-values for multiple comparisons, by Holm's method.
// An undefined p-value counts as a comparison, and stays undefined.
func HolmCorrected(ps []Number) []Number {
	corrected := make([]Number, len(ps))
	var tested []int
	for i, p := range ps {
		corrected[i] = Undefined()
		if p.Defined() {
			tested = append(tested, i)
		}
	}
	slices.SortStableFunc(tested, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	var highest Number
	for rank, i := range tested {
		highest = max(highest, min(1, ps[i]*Number(len(ps)-rank)))
		corrected[i] = highest
	}
	return corrected
}
