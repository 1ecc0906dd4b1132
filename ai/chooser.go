package ai

import (
	"cmp"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

type chooser struct {
	// options has the most damaging weapon first.
	options []option
	all     weapons.Set
	longest time.Duration // of the leads
	press   [1]weapons.ID
}

type option struct {
	id          weapons.ID
	lead, doubt time.Duration
	reach       weapons.Distance
}

func newChooser(config Config, rules *game.Rules) chooser {
	var p chooser
	arsenal := rules.Weapons()
	for i := range arsenal {
		id := weapons.ID(i)
		lead := config.Lead(rules, id)
		p.options = append(p.options, option{id: id, lead: lead, doubt: config.doubt(rules, id), reach: rules.Reach(id)})
		p.all, p.longest = p.all|weapons.Only(id), max(p.longest, lead)
	}
	slices.SortStableFunc(p.options, func(a, b option) int { return cmp.Compare(arsenal[b.id].Damage, arsenal[a.id].Damage) })
	return p
}

// doubt is by how much, as travel time, the saucer may well be off the mark: the lag
// not allowed for, half a tick, and a third of what a change of speed can do during the flight.
func (c Config) doubt(rules *game.Rules, id weapons.ID) time.Duration {
	flight, lag := rules.Time(rules.FlightTicks(id)), rules.Lag()
	if c.LeadLatency {
		flight, lag = flight+lag, 0
	}
	return min(time.Hour, lag+rules.Time(1)/2+flight/3/1000*time.Duration(rules.Variation())/1000)
}

func (*chooser) Start(game.ID) {}

func (p *chooser) Act(view game.View) []weapons.ID {
	saucer := &view.Sighting
	if !view.InSight || view.Loaded != p.all {
		return nil
	}
	choice := p.choose(saucer)
	if saucer.Speed.Over(choice.lead) < saucer.ShortOfShip {
		return nil
	}
	p.press[0] = choice.id
	return p.press[:]
}

// choose returns the most damaging weapon that is safe to use, or else the one that comes nearest.
func (p *chooser) choose(saucer *game.Sighting) *option {
	var best *option
	var bestMargin weapons.Distance
	for i := range p.options {
		option := &p.options[i]
		// Beyond a tick's travel, the moment for this weapon has passed.
		overdue := max(0, saucer.Speed.Over(option.lead-weapons.BaseTick)-saucer.ShortOfShip)
		margin := option.reach - saucer.Speed.Over(option.doubt) - overdue
		if margin >= 0 {
			return option
		}
		if best == nil || margin > bestMargin {
			best, bestMargin = option, margin
		}
	}
	return best
}

// Alarm rings on every tick from the first on which any weapon could be due.
func (p *chooser) Alarm(view game.View) game.Alarm {
	if view.Loaded != p.all {
		return game.Alarm{}
	}
	return game.Alarm{Lead: p.longest}
}
