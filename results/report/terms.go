package report

import "saucerhunt/results"

// terms are the words for what a comparison compares.
type terms struct {
	one, many, header string
	// with goes before a name, as in "under fifo".
	with string
}

// termsOf takes any run of the comparison.
func termsOf(run results.Run) terms {
	if run.ByPlayer {
		return terms{"player", "players", "Player", "with"}
	}
	return terms{"policy", "policies", "Policy", "under"}
}
