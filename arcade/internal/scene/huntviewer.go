package scene

import (
	"fmt"

	"saucerhunt/game"
	"saucerhunt/internal/prose"
	"saucerhunt/replay"
	"saucerhunt/uplink"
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
	a.withLinkLearned(a.links, a.setup, func(setup Setup) {
		a.Screen = newHuntViewer(newViewer(a, "Watching the AI", gameCaption(id), a.showTitle), newMatch(setup, id, setup.newAI()))
	})
}

func newReplayViewer(app *App, setup Setup, recording replay.Replay, leave func()) *HuntViewer {
	if len(recording.Exits) > 0 {
		setup.policy = uplink.Scheduled(recording.Exits)
	}
	match := newMatch(setup, recording.Game, recording.Player())
	match.End = recording.Ticks
	caption := gameCaption(match.ID)
	if setup.Config.PlayerIsBot() {
		caption = string(setup.Config.Player.Model) + " plays " + caption
	}
	return newHuntViewer(newViewer(app, "Replay", caption, leave), match)
}

// sideBySide shows the AI under FIFO and under the other policy, on the same saucers.
func (a *App) sideBySide() {
	id := a.options.NextGame()
	sample := a.setup.playWholeGame(id, a.setup.newAI())
	limited, seldomQueues := a.setup.Network.Limited(), 4*sample.Contended <= sample.Sends
	if limited && !seldomQueues {
		a.showSideBySide(id, a.setup, a.links, "Your weapons, on the same saucers.")
		return
	}
	why, contended := prose.Either(limited, "the AI's shots seldom wait in the queue", "no shot waits in the queue"), a.options.ContendedSetup
	a.whileLearning(func() func() {
		setup, err := contended()
		return func() {
			if err != nil {
				a.Warn(err.Error())
				a.showTitle()
				return
			}
			// This setup has other weapons, so its policies learn each network anew.
			a.showSideBySide(id, setup, a.contendedLinks, fmt.Sprintf(
				"On your network %s, so the order would not matter. Here %d weapons fire at once, with a %s.", why, len(setup.Weapons), DescribeGap(setup.Network)))
		}
	})
}

func (a *App) showSideBySide(id game.ID, setup Setup, known learnedLinks, opening string) {
	var caption string
	switch {
	case setup.Config.Saucer.DiesOnHit:
		caption = opening + " A lead may only be which bullet takes the kill."
	case setup.Config.Arcade.Streaks():
		caption = opening + " A lead may only be which hit gets the multiplier."
	default:
		caption = opening + " Saucers survive hits, so any lead comes from waiting less."
	}
	under := func(policy game.PolicyName) Setup {
		network := setup.Config.Network
		network.Policy = policy
		return setup.withNetwork(network)
	}
	a.withLinkLearned(known, under(a.otherPolicy), func(other Setup) {
		a.Screen = newHuntViewer(newViewer(a, "Side by side", caption, a.showTitle), newMatch(under(game.FIFO), id, setup.newAI()), newMatch(other, id, setup.newAI()))
	})
}
