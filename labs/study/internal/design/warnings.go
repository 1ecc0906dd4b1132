package design

import (
	"fmt"
	"slices"
)

// Warnings returns the cautions about its games.
func (d Design) Warnings() []string {
	var warnings []string
	for _, g := range d.Games {
		warnings = append(warnings, g.Network.Warnings()...)
		if g.Capped() {
			warnings = append(warnings, "netplay.max_rewind_ms keeps time warp from reaching as far back as the latency.")
		}
	}
	counted := d.With(Control, Varied)
	for i, c := range counted {
		ours := d.Conditions[c]
		if twin := slices.IndexFunc(counted[:i], func(other int) bool { return ours.playsLike(d.Conditions[other]) }); twin >= 0 {
			warnings = append(warnings, fmt.Sprintf("the conditions %q and %q are the same game for a person.", d.Conditions[counted[twin]].Name, ours.Name))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(warnings)))
}

func (c Condition) playsLike(other Condition) bool {
	return c.Rest == other.Rest && c.Compensation == other.Compensation && c.LatencyMS == other.LatencyMS
}
