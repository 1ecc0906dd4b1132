package profile

import (
	"testing"

	"saucerhunt/configs"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
)

// These are the boards of version 0.1.0. A key that a later version adds must leave them alone, and
// so must have a default, or in a list of tables be optional. A preset that sets it is a new rule set.
func TestScoresStayOnTheirBoards(t *testing.T) {
	for preset, want := range map[string]string{"arcade": "12778acd110b9c0c", "paper": "5cf61d9936174b40", "salvo": "110681b2d45e2330", "crowded": "4ce281923d365ebf"} {
		var file scoreFile
		board := file.boardFor(testkit.Must(configs.Load(hunt.DefaultConfig(), preset)))
		if got := file.Boards[board].Rules; got != want {
			t.Errorf("%s has the board %s, want %s", preset, got, want)
		}
	}
}
