package scene

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/weapons"
)

// huntGame is the networkGame of Saucer Hunt.
type huntGame struct{}

func (huntGame) lobbyHint(*App) string {
	return "Fire before the saucer is overhead, so that it and your bullet meet."
}

func (huntGame) online(o *Online) (onlineScreen, error) {
	setup, err := NewSetup(o.Game.HuntConfig(), o.Game.Hunt.Knowledge)
	if err != nil {
		return nil, err
	}
	match := &Match{Setup: setup, ID: o.app.options.NextGame(), End: game.Tick(o.Game.Ticks)}
	match.hideMissTimes = o.Trial != nil && !o.Trial.Practice
	return &OnlineHunt{o, match}, nil
}

func (huntGame) logViewer(viewer *Viewer, log netplay.Recording) (Screen, error) {
	setup, err := NewSetup(log.Game.HuntConfig(), log.Game.Hunt.Knowledge)
	if err != nil {
		return nil, err
	}
	match := newMatch(setup, log.ID, nil)
	match.End = game.Tick(max(1, log.Ticks))
	match.arrivals = log.Arrivals
	match.restart()
	return newHuntViewer(viewer, match), nil
}

// OnlineHunt is the screen for playing Saucer Hunt on a server.
type OnlineHunt struct {
	*Online
	Match *Match
}

// Truth returns the saucer's true distance short of the ship. It is nil unless the overlay is open.
func (h *OnlineHunt) Truth() *weapons.Distance { return h.Match.picture.Truth }

func (h *OnlineHunt) shoot(client *netplay.Client, now time.Duration, in Input) {
	mirror := client.Hunt()
	h.Match.tryFire = func(id weapons.ID) bool { return mirror.Fire(now, id) }
	if h.Status.Phase == netplay.Playing {
		h.app.fire(h.Match, in)
	}
}

func (h *OnlineHunt) look(client *netplay.Client, now time.Duration) {
	h.Match.showPicture(client.Hunt().Look(now))
	h.app.playSounds(h.Match.takeCues()...)
}
