package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"saucerhunt/results"
)

// notesOn returns what a reader must know to read the runs' figures rightly.
// The runs share a config but for the policy, and each point is made once.
func notesOn(runs ...results.Run) []string {
	notes := []string{}
	for _, noteOn := range []func(results.Run) string{partialNote, hopelessNote, roundingNote, openNote, intervalNote} {
		texts := each(runs, noteOn)
		if i := slices.IndexFunc(texts, func(text string) bool { return text != "" }); i >= 0 {
			// Figures that depend on the policy say whose they are.
			if slices.ContainsFunc(texts, func(text string) bool { return text != texts[i] }) {
				texts[i] = "Under " + runs[i].Policy + ", " + strings.ToLower(texts[i][:1]) + texts[i][1:]
			}
			notes = append(notes, texts[i])
		}
	}
	return notes
}

func partialNote(run results.Run) string {
	if !run.Partial {
		return ""
	}
	return fmt.Sprintf("This result is partial: the run was interrupted after %s.", counted(run.Games, "game"))
}

func hopelessNote(run results.Run) string {
	const mostNamed = 6
	var affected []string
	for _, weapon := range run.Weapons {
		if 2*weapon.Hopeless > weapon.Shots {
			share := results.Number(weapon.Hopeless) / results.Number(weapon.Shots)
			affected = append(affected, fmt.Sprintf("%s (%s)", weapon.Name, percentOf(share)))
		}
	}
	if len(affected) == 0 {
		return ""
	}
	if len(affected) > mostNamed {
		affected = append(affected[:mostNamed-1], fmt.Sprintf("%d more", len(affected)-mostNamed+1))
	}
	return fmt.Sprintf("Most shots of %s were hopeless when fired: even with no delay, "+
		"the saucer would have been past the blast before the bullet arrived.", listed(affected))
}

func roundingNote(run results.Run) string {
	uplink := run.Uplink
	if uplink.Sends == 0 || uplink.RoundedShare == 0 {
		return ""
	}
	shift := plain(math.Round(float64(uplink.RoundingMS)*1000) / 1000)
	if uplink.RoundingMS > 0 {
		shift = "+" + shift
	}
	return fmt.Sprintf("Rounding to %s ms ticks moved %s of the delays, by %s ms on average. A smaller game.tick_ms moves them less.",
		plain(run.Setting.TickMS), percentOf(uplink.RoundedShare), shift)
}

// openNote speaks up only beyond the few shots that any game ends on.
func openNote(run results.Run) string {
	var open, shots int64
	for _, weapon := range run.Weapons {
		open, shots = open+weapon.Open, shots+weapon.Shots
	}
	if 4*open <= shots {
		return ""
	}
	return fmt.Sprintf("Of all commands, %s were still queued or under way when their game ended. "+
		"They are not counted as shots, and those still queued are not in the waits.", percentOf(results.Number(open)/results.Number(open+shots)))
}

func intervalNote(run results.Run) string {
	switch {
	case run.Games == 1:
		return "One game gives no interval."
	case slices.ContainsFunc(run.Weapons, func(w results.Weapon) bool { return !w.Accuracy.CI95.Defined() }):
		return fmt.Sprintf("A figure has no interval if it rests on fewer than %d hits, nor has an accuracy with fewer than %[1]d shots that failed.",
			results.FewestEvents)
	}
	return ""
}

// listed joins items in prose: "a, b and c".
func listed(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
