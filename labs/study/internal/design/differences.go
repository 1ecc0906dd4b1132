package design

import (
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
)

// IsFormer reports whether the plan is an earlier version of the other's preset.
func (p Plan) IsFormer(other Plan) bool {
	return other.formerFacts != nil && slices.Equal(p.Facts, other.formerFacts) && !slices.Equal(p.Facts, other.Facts)
}

// Differences says how another plan differs from this one. It returns "" if they are the same, or if IsFormer is true.
func (p Plan) Differences(other Plan) string {
	if slices.Equal(p.Facts, other.Facts) || p.IsFormer(other) {
		return ""
	}
	removed, added := symmetricDifference(p.Facts, other.Facts)
	// A study that began with the former preset need only be told how it differs from that.
	if lacks, has := symmetricDifference(p.Facts, other.formerFacts); other.formerFacts != nil && len(lacks)+len(has) < len(removed)+len(added) {
		removed, added = lacks, has
	}
	old, changed := prose.FirstFew(excerpts(removed, added)), prose.FirstFew(excerpts(added, removed))
	switch {
	case len(removed)+len(added) == 0:
		return "it has the same things in another order"
	case len(removed) == 0:
		return "it adds " + changed
	case len(added) == 0:
		return "it lacks " + old
	default:
		return "it has " + changed + " in place of " + old
	}
}

// symmetricDifference returns the facts that only the first list has, and those that only the second has.
func symmetricDifference(first, second []string) (removed, added []string) {
	return without(first, second), without(second, first)
}

func without(items, others []string) []string {
	return lists.Where(items, func(item string) bool { return !slices.Contains(others, item) })
}

// excerpts shortens each long fact to its name and the place where it first departs from the other of that name.
func excerpts(facts, others []string) []string {
	const lead = 20
	return lists.Each(facts, func(fact string) string {
		name, value := splitFact(fact)
		runes, same := []rune(value), 0
		for _, other := range others {
			if otherName, otherValue := splitFact(other); otherName == name {
				same = max(same, lists.SharedStart(runes, []rune(otherValue)))
			}
		}
		if same <= 2*lead {
			return name + prose.Clip(value)
		}
		return name + "…" + prose.Clip(string(runes[same-lead:]))
	})
}

// splitFact cuts after the "=" of a key, or after the "[" that follows a condition's name.
func splitFact(fact string) (name, value string) {
	i := strings.IndexAny(fact, "=[") + 1
	return fact[:i], fact[i:]
}
