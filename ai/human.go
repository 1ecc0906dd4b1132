package ai

import (
	"iter"
	"math"
	"math/bits"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// A human acts on the world as it was a reaction time ago, and allows for that.
// It is modelled the other way round, which comes to the same and needs no
// memory of the past: it decides on what it sees now, and presses that much later.
type human struct {
	rules   *game.Rules
	volleys []volley
	order   Order

	reaction, timingError time.Duration
	speedErrorPPM         int64

	game   chance.Stream
	saucer int
	// An undecided weapon falls due at its lead, and its pressAt counts from then. A decided one's is a tick.
	undecided, decided weapons.Set
	leads              [weapons.Limit]time.Duration
	pressAt            [weapons.Limit]game.Tick
	presses            [weapons.Limit]weapons.ID
}

func newHuman(config Config, rules *game.Rules) human {
	micros := func(ms float64) time.Duration { return time.Duration(math.Round(ms*1000)) * time.Microsecond }
	return human{
		rules: rules, volleys: config.volleys(rules), order: config.SameTickOrder,
		reaction: micros(config.ReactionMS), timingError: micros(config.TimingErrorMS), speedErrorPPM: int64(math.Round(config.SpeedError * 1e6)),
	}
}

func (p *human) Start(id game.ID) { p.game, p.saucer = chance.OfGame(id.Seed, id.Number), -1 }

// each yields the weapons of a set.
func each(set weapons.Set) iter.Seq[weapons.ID] {
	return func(yield func(weapons.ID) bool) {
		for rest := set; rest != 0 && yield(weapons.ID(bits.TrailingZeros64(uint64(rest)))); {
			rest &= rest - 1
		}
	}
}

// meet draws the errors that the player will make with a new saucer, and forgets the last one.
func (p *human) meet(saucer int) {
	const slowest = 100_000
	p.saucer, p.undecided, p.decided = saucer, 0, 0
	seemsPPM := max(slowest, 1e6+p.game.OfSaucer(saucer, chance.SpeedError).Normal(p.speedErrorPPM))
	timing := p.game.OfSaucer(saucer, chance.TimingError)
	for _, volley := range p.volleys {
		p.undecided |= volley.weapons
		for id := range each(volley.weapons) {
			after := p.reaction + time.Duration(timing.Sub(uint64(id)).Normal(p.timingError.Microseconds()))*time.Microsecond
			// To take a saucer for faster is to lead it by more. A press that is early by more than the reaction time must be decided sooner.
			lead := time.Duration((volley.lead+p.reaction).Microseconds()*seemsPPM/1e6)*time.Microsecond - min(0, after)
			p.leads[id], p.pressAt[id] = min(max(lead, time.Microsecond), longestLead), p.rules.NearestTick(max(0, after))
		}
	}
}

func (p *human) Act(view game.View) []weapons.ID {
	saucer, present := view.Saucer()
	if !present {
		return nil
	}
	if saucer.Number != p.saucer {
		p.meet(saucer.Number)
	}
	for id := range each(p.undecided) {
		if saucer.Speed.Over(p.leads[id]) >= saucer.ShortOfShip {
			p.undecided, p.decided, p.pressAt[id] = p.undecided&^weapons.Only(id), p.decided|weapons.Only(id), p.pressAt[id]+view.Tick()
		}
	}
	var due weapons.Set
	for id := range each(p.decided) {
		if p.pressAt[id] <= view.Tick() {
			due |= weapons.Only(id)
		}
	}
	if p.decided &^= due; due == 0 {
		return nil
	}
	return p.order.arrange(p.presses[:], due, p.game, saucer.Number)
}

func (p *human) Alarm(view game.View) game.Alarm {
	var alarm game.Alarm
	for id := range each(p.undecided & view.Ready()) {
		alarm.Lead = max(alarm.Lead, p.leads[id])
	}
	for id := range each(p.decided & view.Ready()) {
		if alarm.At == 0 || p.pressAt[id] < alarm.At {
			alarm.At = p.pressAt[id]
		}
	}
	return alarm
}
