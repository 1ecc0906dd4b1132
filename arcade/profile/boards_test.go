package profile

import (
	"testing"

	"saucerhunt/configs"
	"saucerhunt/headless"
)

// If the first of these changes, players lose sight of their high scores.
func TestBoardsKeepTheirNamesAndTellLinksApart(t *testing.T) {
	var scores scoreFile
	for want, overrides := range [][]string{nil, {"network.jitter_ms=5"}, {"network.link=dsl"}, {"weapon.nova.rank=99"}} {
		config, err := configs.Load(headless.DefaultConfig(), "arcade", overrides...)
		if err != nil {
			t.Fatal(err)
		}
		if got := scores.boardFor(config); got != want {
			t.Errorf("%v shares board %d", overrides, got)
		}
	}
	if got := scores.Boards[0].Rules; got != "12778acd110b9c0c" {
		t.Errorf("the arcade preset's board is now %s", got)
	}
}
