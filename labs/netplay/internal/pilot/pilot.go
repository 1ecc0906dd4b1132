// Package pilot has a model player play a networked game.
package pilot

import (
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/labs/netplay"
)

// FrameTime is how often a Pilot should look: 60 times a second.
const FrameTime = 16_667 * time.Microsecond

// A Pilot is the config's model player, playing one game from what its client would draw.
type Pilot struct {
	marksman *ai.Marksman // nil in Saucer Hunt
	glides   bool
	hunter   ai.Remote
	nextTick game.Tick
}

// New returns the pilot of a game. The ID picks its errors.
func New(g netplay.Game, id game.ID) *Pilot {
	if g.Range == nil {
		return &Pilot{hunter: ai.NewRemote(g.Hunt.Config.Player, g.Hunt.Rules, id)}
	}
	return &Pilot{marksman: ai.NewMarksman(g.Range.Config.Player, g.Range.Rules, id), glides: g.Netplay.Compensation.Predicts()}
}

// Frame looks, and perhaps shoots.
func (p *Pilot) Frame(c *netplay.Client, now time.Duration) {
	if p.marksman == nil {
		p.hunt(c, now)
		return
	}
	picture := c.Range().Look(now)
	if !picture.Present {
		return
	}
	frame := ai.Frame{Time: now, Sighting: picture.Target, Verdicts: picture.Score.Shots, Unhidden: c.Unhidden(), Glides: p.glides}
	if at, clicks := p.marksman.Act(frame); clicks {
		c.Range().Shoot(now, picture, at)
	}
}

// hunt acts once on each tick, and on the saucer as it was at the tick's start, from which a press counts.
func (p *Pilot) hunt(c *netplay.Client, now time.Duration) {
	picture, g := c.Hunt().Look(now), c.Game()
	tick := game.Tick(picture.Clock / g.Tick)
	if picture.Ready() == 0 || tick < p.nextTick {
		return
	}
	p.nextTick = tick + 1
	saucer := picture.Locate(len(picture.Record().Saucers)-1, g.Hunt.Rules.Time(tick))
	if saucer.Speed == 0 { // it takes two updates to know
		return
	}
	if g.Hunt.Config.Player.LeadLatency {
		saucer.ShortOfShip -= saucer.Speed.Over(picture.Lag)
	}
	for _, id := range p.hunter.Act(tick, saucer, picture.Ready()) {
		c.Hunt().Fire(now, id)
	}
}
