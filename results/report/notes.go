package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// notesOn returns what a reader must know to read the runs' figures rightly.
// The runs share a config but for the policy or the player, and a note's figures pool them.
func notesOn(runs ...results.Run) []string {
	notes := append([]string{}, extentNotes(runs[0].Games, runs[0].Partial, "")...)
	var unrepeatable []string
	for _, run := range runs {
		if name := strings.Join(run.Unrepeatable, " with "); name != "" && !slices.Contains(unrepeatable, name) {
			unrepeatable = append(unrepeatable, name)
		}
	}
	notes = append(notes, botNotes(unrepeatable, slices.ContainsFunc(runs, func(run results.Run) bool { return run.LearnedFromIdeal }))...)
	for _, noteOn := range []func([]results.Run) string{idleBotNote, hopelessNote, roundingNote, openNote, intervalNote, unkeptNote} {
		if note := noteOn(runs); note != "" {
			notes = append(notes, note)
		}
	}
	return notes
}

// botNotes takes the names of the entrants that did not repeat a game, and whether a policy learned from the ideal player in a bot's place.
func botNotes(unrepeatable []string, learnedFromIdeal bool) (notes []string) {
	if unrepeatable != nil {
		notes = append(notes, prose.FirstFew(lists.Each(unrepeatable, strconv.Quote))+" played one game twice, and differently. "+
			"A bot that is random, or carries state over from game to game, can score differently on each run and with another number of workers. "+
			"Have it reset its state when a game starts, and seed its random numbers with the seed that it is given then.")
	}
	if learnedFromIdeal {
		notes = append(notes, "A policy that learns does so from the ideal player's games, and not from a bot's, so it may suit a bot less.")
	}
	return notes
}

func idleBotNote(runs []results.Run) string {
	for _, run := range runs {
		if run.PlayerIsBot && !slices.ContainsFunc(run.Weapons, func(w results.Weapon) bool { return w.Shots+w.Open > 0 }) {
			return fmt.Sprintf(`%q fired no shot. Check its answers: fields other than "fire" and "sleep", and in that "tick" and "lead_ticks", are ignored.`, run.Player)
		}
	}
	return ""
}

func hopelessNote(runs []results.Run) string {
	var affected []string
	for i, weapon := range runs[0].Weapons {
		var hopeless, shots results.Number
		for _, run := range runs {
			hopeless += results.Number(run.Weapons[i].Hopeless)
			shots += results.Number(run.Weapons[i].Shots)
		}
		if 2*hopeless > shots {
			affected = append(affected, fmt.Sprintf("%s (%s)", weapon.Name, present.PercentOf(hopeless/shots)))
		}
	}
	if affected == nil {
		return ""
	}
	return fmt.Sprintf("Most shots of %s were hopeless when fired: even with no delay, "+
		"the saucer would have been past the blast before the bullet arrived.", prose.FirstFew(affected))
}

func roundingNote(runs []results.Run) string {
	var sends, rounded, lengthened, totalMS results.Number
	for _, run := range runs {
		uplink := run.Uplink
		sends += results.Number(uplink.Sends)
		if uplink.RoundedShare > 0 {
			moved := uplink.RoundedShare * results.Number(uplink.Sends)
			rounded += moved
			totalMS += moved * uplink.RoundingMS
			lengthened += uplink.LengthenedShare * results.Number(uplink.Sends)
		}
	}
	// Delays that vary at random are rounded as often up as down.
	if s := runs[0].Setting; rounded == 0 || s.JitterMS > 0 || s.Trace != "" || len(runs[0].Flows) > 0 {
		return ""
	}
	verb := "moved"
	switch lengthened {
	case rounded:
		verb = "lengthened"
	case 0:
		verb = "shortened"
	}
	return fmt.Sprintf("Rounding to %s ms ticks %s %s of the delays, by %s ms on average. A smaller game.tick_ms moves them less.",
		present.Plain(runs[0].Setting.TickMS), verb, present.PercentOf(rounded/sends), present.Plain(math.Round(float64(totalMS/rounded)*1000)/1000))
}

// openNote notes the commands left unfinished, if they are more than the few that any game ends on.
func openNote(runs []results.Run) string {
	var open, shots int64
	for _, run := range runs {
		for _, weapon := range run.Weapons {
			open += weapon.Open
			shots += weapon.Shots
		}
	}
	if 4*open <= shots {
		return ""
	}
	return fmt.Sprintf("Of all commands, %s were still queued or under way when their game ended. "+
		"They are not counted as shots, and those still queued are not in the waits.", present.PercentOf(results.Number(open)/results.Number(open+shots)))
}

func intervalNote(runs []results.Run) string {
	if runs[0].Games == 1 {
		return oneGameNote
	}
	var affected []string
	for i, weapon := range runs[0].Weapons {
		for _, run := range runs {
			if !run.Weapons[i].Accuracy.CI95.Defined() {
				affected = append(affected, weapon.Name)
				break
			}
		}
	}
	if affected == nil {
		return ""
	}
	return missingIntervalsNote("for " + prose.FirstFew(affected))
}

const oneGameNote = "One game gives no interval."

func missingIntervalsNote(where string) string {
	return fmt.Sprintf("Intervals are missing %s. One needs at least %d hits, and for an accuracy as many shots that failed.", where, results.FewestEvents)
}

func extentNotes(games int, partial bool, shard string) []string {
	var notes []string
	if partial {
		notes = append(notes, fmt.Sprintf("This result is partial: it was interrupted after %s.", present.Counted(games, "game")))
	}
	if shard != "" {
		notes = append(notes, fmt.Sprintf("These are only the games of shard %s. 'saucerhunt merge' joins the shards' folders.", shard))
	}
	return notes
}
