package ai

import (
	"cmp"
	"math"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

type ideal struct {
	volleys []volley
	order   Order
	game    chance.Stream
	presses [weapons.Limit]weapons.ID
}

// A volley is the weapons that share a lead, and so are fired together.
type volley struct {
	lead    time.Duration
	weapons weapons.Set
}

// longestLead keeps weapons.Speed.Over within its range.
const longestLead = 10 * time.Hour

// Lead returns how long before the saucer is over the ship a weapon must be fired.
func (c Config) Lead(rules *game.Rules, id weapons.ID) time.Duration {
	lead := rules.Time(rules.FlightTicks(id)) + time.Duration(math.Round(c.ExtraLeadTicks*float64(rules.Time(1))))
	if c.LeadLatency {
		lead += rules.Lag()
	}
	return min(lead, longestLead)
}

// volleys groups the weapons, longest lead first: the order in which they fall due.
func (c Config) volleys(rules *game.Rules) []volley {
	byLead := map[time.Duration]weapons.Set{}
	for i := range rules.Weapons() {
		id := weapons.ID(i)
		byLead[c.Lead(rules, id)] |= weapons.Only(id)
	}
	var volleys []volley
	for lead, set := range byLead {
		volleys = append(volleys, volley{lead, set})
	}
	slices.SortFunc(volleys, func(a, b volley) int { return cmp.Compare(b.lead, a.lead) })
	return volleys
}

func (p *ideal) Start(id game.ID) { p.game = chance.OfGame(id.Seed, id.Number) }

func (p *ideal) Act(view game.View) []weapons.ID {
	saucer := &view.Sighting
	if !view.InSight {
		return nil
	}
	var due weapons.Set
	for _, volley := range p.volleys {
		if saucer.Speed.Over(volley.lead) < saucer.ShortOfShip {
			break
		}
		due |= volley.weapons
	}
	due &= view.Loaded
	if due == 0 {
		return nil
	}
	return p.order.arrange(p.presses[:], due, p.game, saucer.Number)
}

func (p *ideal) Alarm(view game.View) game.Alarm {
	for _, volley := range p.volleys {
		if volley.weapons&view.Loaded != 0 {
			return game.Alarm{Lead: volley.lead}
		}
	}
	return game.Alarm{}
}
