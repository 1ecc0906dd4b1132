package lab

import (
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/netplay"
	"saucerhunt/weapons"
)

// FrameTime is how often a Pilot should look: 60 times a second.
const FrameTime = 16_667 * time.Microsecond

// A Pilot plays one game from what its client would draw. On the range it is the
// config's model player. In Saucer Hunt it fires every weapon, as the ideal player does.
type Pilot struct{ marksman *ai.Marksman }

// NewPilot returns the pilot of a game. The ID picks its errors.
func NewPilot(g netplay.Game, id game.ID) *Pilot {
	if g.Range == nil {
		return &Pilot{}
	}
	return &Pilot{ai.NewMarksman(g.Range.Config.Player, g.Range.Rules, id)}
}

// Frame looks, and perhaps shoots.
func (p *Pilot) Frame(c *netplay.Client, now time.Duration) {
	if p.marksman == nil {
		hunt(c, now)
		return
	}
	picture := c.Range().Look(now)
	if !picture.Present {
		return
	}
	if at, clicks := p.marksman.Act(ai.Frame{Time: now, Sighting: picture.Target, Verdicts: picture.Score.Shots, Unhidden: c.Unhidden()}); clicks {
		c.Range().Shoot(now, picture, at)
	}
}

func hunt(c *netplay.Client, now time.Duration) {
	picture, g := c.Hunt().Look(now), c.Game()
	if picture.Ready() == 0 {
		return
	}
	saucer, config := picture.Locate(len(picture.Record().Saucers)-1, picture.Clock), &g.Hunt.Config
	for i := range config.Weapons {
		id := weapons.ID(i)
		// A press counts from the start of the tick on show, which is half a tick ago on average.
		lead := g.Hunt.Rules.Time(g.Hunt.Rules.FlightTicks(id)) - g.Tick/2
		if config.Player.LeadLatency {
			lead += picture.Lag
		}
		if picture.Ready().Has(id) && saucer.Speed.Over(min(lead, time.Hour)) >= saucer.ShortOfShip {
			c.Hunt().Fire(now, id)
		}
	}
}
