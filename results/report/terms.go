package report

import "saucerhunt/results"

// terms are the words for what a comparison compares, and by what.
type terms struct {
	one, many, header string
	// with goes before a name, as in "under fifo".
	with string
	// score heads a column, unit follows a figure, and gainUnit follows the word "gain".
	score, unit, gainUnit string
}

// termsOf takes any run of the comparison.
func termsOf(run results.Run) terms {
	t := terms{"policy", "policies", "Policy", "under", "Points a game", " points a game", "in points"}
	if run.ByPlayer {
		t.one, t.many, t.header, t.with = "player", "players", "Player", "with"
	}
	if run.Weapons == nil && run.Flows != nil {
		t.score, t.unit, t.gainUnit = "Worth a game", " in worth a game", "in worth"
	}
	return t
}
