// Package pilot lets a model player play a networked game.
package pilot

import (
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/labs/netplay"
)

// A Pilot is the config's model player, playing one game from what its client would draw.
type Pilot interface {
	// Frame looks, and perhaps shoots.
	Frame(c *netplay.Client, now time.Duration)
}

// New returns the pilot of a game. The ID seeds its random errors.
func New(g netplay.Game, id game.ID) Pilot {
	if g.Range != nil {
		return marksman{ai.NewMarksman(g.Range.Config.Player, g.Range.Rules, id), g.Netplay.Compensation.Predicts()}
	}
	config := g.Hunt.Config.Player
	config.LeadLatency = false                   // only the picture knows the latency, so Frame leads by it
	newPlayer, _ := ai.New(config, g.Hunt.Rules) // a Game's config has been checked
	player := newPlayer()
	player.Start(id)
	return &hunter{player: player}
}

type marksman struct {
	player *ai.Marksman
	glides bool
}

func (m marksman) Frame(c *netplay.Client, now time.Duration) {
	picture := c.Range().Look(now)
	if !picture.Present {
		return
	}
	frame := ai.Frame{Time: now, Sighting: picture.Target, Verdicts: picture.Score.Shots, Unhidden: c.Unhidden(), Glides: m.glides}
	if at, clicks := m.player.Act(frame); clicks {
		c.Range().Shoot(now, picture, at)
	}
}

type hunter struct {
	player   ai.Player
	nextTick game.Tick
}

// Frame acts once on each tick, and on the saucer as it was at the tick's start, from which a press counts.
func (h *hunter) Frame(c *netplay.Client, now time.Duration) {
	picture, g := c.Hunt().Look(now), c.Game()
	tick := game.Tick(picture.Clock / g.Tick)
	if picture.Ready() == 0 || tick < h.nextTick {
		return
	}
	h.nextTick = tick + 1
	saucer := picture.Locate(len(picture.Record().Saucers)-1, g.Hunt.Rules.Time(tick))
	if saucer.Speed == 0 { // it takes two updates to know
		return
	}
	if g.Hunt.Config.Player.LeadLatency {
		saucer.ShortOfShip -= saucer.Speed.Over(picture.Lag)
	}
	view := game.View{Now: tick, WeaponCount: len(g.Hunt.Config.Weapons), Loaded: picture.Ready(), Sighting: saucer, InSight: true}
	for _, id := range h.player.Act(view) {
		c.Hunt().Fire(now, id)
	}
}
