package scene

import (
	"fmt"

	"saucerhunt/game"
	"saucerhunt/internal/prose"
	"saucerhunt/replay"
)

// A HuntViewer shows games of Saucer Hunt that the AI or a recording plays.
type HuntViewer struct {
	*Viewer
	// Matches holds one match, or two to show side by side.
	Matches []*Match
}

func newHuntViewer(viewer *Viewer, matches ...*Match) *HuntViewer {
	for _, match := range matches {
		viewer.playbacks = append(viewer.playbacks, match)
	}
	return &HuntViewer{viewer, matches}
}

// OpenWatch is an Options.Open that shows the AI playing Saucer Hunt.
func OpenWatch(a *App) error {
	a.watch()
	return nil
}

func gameCaption(id game.ID) string { return fmt.Sprintf("seed %d, game %d", id.Seed, id.Number) }

func (a *App) watch() {
	id := a.options.NextGame()
	match := newMatch(a.tuned(a.setup), id, a.setup.newAI())
	a.Screen = newHuntViewer(newViewer(a, "Watching the AI", gameCaption(id), a.showTitle), match)
}

func newReplayViewer(app *App, setup Setup, recording replay.Replay, leave func()) *HuntViewer {
	match := newMatch(setup, recording.Game, recording.Player())
	match.End = recording.Ticks
	return newHuntViewer(newViewer(app, "Replay", gameCaption(match.ID), leave), match)
}

// sideBySide shows the AI under FIFO and under the other policy, on the same saucers.
func (a *App) sideBySide() {
	id := a.options.NextGame()
	setup := a.setup
	tuned := a.tuned
	opening := "Your weapons, on the same saucers."
	sample := setup.playWholeGame(id, setup.newAI())
	seldomQueues := 4*sample.Contended <= sample.Sends
	if !setup.Network.Limited() || seldomQueues {
		why := prose.Either(setup.Network.Limited(), "the AI's shots seldom wait in the queue", "no shot waits in the queue")
		var err error
		if setup, err = a.options.ContendedSetup(); err != nil {
			a.Warn(err.Error())
			return
		}
		opening = fmt.Sprintf("On your network %s, so the order would not matter. Here %d weapons fire at once, with a %s.",
			why, len(setup.Weapons), DescribeGap(setup.Network))
		// This setup has other weapons, so it has its own tunings.
		tuned = func(s Setup) Setup { return a.tunedFrom(a.contendedTunings, s) }
	}
	var caption string
	switch {
	case setup.Config.Saucer.DiesOnHit:
		caption = opening + " A lead may only be which bullet takes the kill."
	case setup.Config.Arcade.Streaks():
		caption = opening + " A lead may only be which hit gets the multiplier."
	default:
		caption = opening + " Saucers survive hits, so any lead comes from waiting less."
	}
	var matches []*Match
	for _, policy := range []game.PolicyName{game.FIFO, a.otherPolicy} {
		network := setup.Config.Network
		network.Policy = policy
		matches = append(matches, newMatch(tuned(setup.withNetwork(network)), id, setup.newAI()))
	}
	a.Screen = newHuntViewer(newViewer(a, "Side by side", caption, a.showTitle), matches...)
}
