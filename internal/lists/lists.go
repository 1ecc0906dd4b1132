// Package lists has the operations on slices that the standard library lacks.
package lists

// Each converts every item.
func Each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Where returns the items to keep, or nil if there are none.
func Where[Item any](items []Item, keep func(Item) bool) []Item {
	var kept []Item
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Around returns the index that is one step on or back from i, in a ring of so many.
func Around(i, step, count int) int { return (i + step + count) % count }

// SharedStart returns how many items at the start of two lists are the same.
func SharedStart[T comparable](a, b []T) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
