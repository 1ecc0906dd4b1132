package ai

import (
	"iter"
	"math"
	"math/bits"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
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
	// alarm has the longest undecided lead and the soonest decided press.
	alarm   game.Alarm
	presses [weapons.Limit]weapons.ID
}

func newHuman(config Config, rules *game.Rules) human {
	return human{
		rules: rules, volleys: config.volleys(rules), order: config.SameTickOrder,
		reaction: numeric.FromMillis(config.ReactionMS), timingError: numeric.FromMillis(config.TimingErrorMS), speedErrorPPM: int64(math.Round(config.SpeedError * 1e6)),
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
	p.saucer, p.undecided, p.decided, p.alarm = saucer, 0, 0, game.Alarm{}
	seemsPPM := max(slowest, 1e6+p.game.OfSaucer(saucer, chance.SpeedError).Normal(0, p.speedErrorPPM))
	timing, timingError := p.game.OfSaucer(saucer, chance.TimingError), p.timingError.Microseconds()
	for _, volley := range p.volleys {
		p.undecided |= volley.weapons
		// To take a saucer for faster is to lead it by more.
		lead := time.Duration((volley.lead+p.reaction).Microseconds()*seemsPPM/1e6) * time.Microsecond
		for id := range each(volley.weapons) {
			after := p.reaction + time.Duration(timing.Normal(uint64(id), timingError))*time.Microsecond
			// A press that is early by more than the reaction time must be decided sooner.
			p.leads[id] = min(max(lead-min(0, after), time.Microsecond), longestLead)
			p.pressAt[id] = p.rules.NearestTick(max(0, after))
			p.alarm.Lead = max(p.alarm.Lead, p.leads[id])
		}
	}
}

func (p *human) Act(view game.View) []weapons.ID {
	saucer := &view.Sighting
	if !view.InSight {
		return nil
	}
	now := view.Now
	if saucer.Number != p.saucer {
		p.meet(saucer.Number)
	}
	if p.undecided != 0 && saucer.Speed.Over(p.alarm.Lead) >= saucer.ShortOfShip {
		p.decide(saucer, now)
	}
	var due weapons.Set
	next := game.Tick(math.MaxInt32)
	for id := range each(p.decided) {
		at, weapon := p.pressAt[id], weapons.Only(id)
		// Which presses are due is as good as random, and this form compiles to no branch.
		if at > now {
			weapon = 0
		}
		if at <= now {
			at = next
		}
		due, next = due|weapon, min(next, at)
	}
	p.alarm.At = next
	p.decided &^= due
	if due == 0 {
		return nil
	}
	return p.order.arrange(p.presses[:], due, p.game, saucer.Number)
}

// decide sets the press of each weapon whose moment has come, as that of the longest lead has.
func (p *human) decide(saucer *game.Sighting, now game.Tick) {
	longest := p.alarm.Lead
	p.alarm.Lead = 0
	for id := range each(p.undecided) {
		if lead := p.leads[id]; lead == longest || saucer.Speed.Over(lead) >= saucer.ShortOfShip {
			p.undecided &^= weapons.Only(id)
			p.decided |= weapons.Only(id)
			p.pressAt[id] += now
		} else {
			p.alarm.Lead = max(p.alarm.Lead, lead)
		}
	}
}

func (p *human) Alarm(game.View) game.Alarm { return p.alarm }
