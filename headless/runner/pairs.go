package runner

import "saucerhunt/results/vary"

// A Pair is two conditions to compare, by their indexes.
type Pair struct{ Baseline, Rival int }

// Among pairs each of the conditions from first up to, but not including, end with every later one.
func Among(first, end int) []Pair {
	var pairs []Pair
	for baseline := first; baseline < end; baseline++ {
		for rival := baseline + 1; rival < end; rival++ {
			pairs = append(pairs, Pair{baseline, rival})
		}
	}
	return pairs
}

// Along pairs each condition of a grid, in order, with the one that has the first value
// of a key, which may be itself. It returns nil if the key is not varied.
func Along(axes vary.Axes, key string) []Pair {
	axis := axes.Index(key)
	if axis < 0 {
		return nil
	}
	pairs := make([]Pair, axes.Size())
	for condition := range pairs {
		pairs[condition] = Pair{axes.Baseline(condition, axis), condition}
	}
	return pairs
}
