package ai

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

type ideal struct {
	volleys []volley
	order   Order
	stream  chance.Stream
	presses [weapons.Limit]weapons.ID
}

// A volley is the weapons that share a lead, and so are fired together.
type volley struct {
	lead    time.Duration
	weapons weapons.Set
}

// volleysOf groups the weapons, longest lead first: the order in which they fall due.
func volleysOf(rules *game.Rules, extraLeadTicks float64) []volley {
	extra := time.Duration(math.Round(extraLeadTicks * float64(rules.Time(1))))
	byLead := map[time.Duration]weapons.Set{}
	for i := range rules.Weapons() {
		id := weapons.ID(i)
		byLead[rules.Time(rules.FlightTicks(id))+extra] |= weapons.Only(id)
	}
	var volleys []volley
	for lead, set := range byLead {
		volleys = append(volleys, volley{lead, set})
	}
	slices.SortFunc(volleys, func(a, b volley) int { return cmp.Compare(b.lead, a.lead) })
	return volleys
}

func (p *ideal) Start(id game.ID) { p.stream = chance.OfGame(id.Seed, id.Number) }

func (p *ideal) Act(view game.View) []weapons.ID {
	saucer, present := view.Saucer()
	if !present {
		return nil
	}
	var due weapons.Set
	for _, volley := range p.volleys {
		if saucer.Speed.Over(volley.lead) < saucer.ShortOfShip {
			break
		}
		due |= volley.weapons
	}
	return p.inOrder(due&view.Ready(), saucer.Number)
}

func (p *ideal) Alarm(view game.View) game.Alarm {
	for _, volley := range p.volleys {
		if volley.weapons&view.Ready() != 0 {
			return game.Alarm{Lead: volley.lead}
		}
	}
	return game.Alarm{}
}

func (p *ideal) inOrder(set weapons.Set, saucer int) []weapons.ID {
	presses := p.presses[:0]
	for ; set != 0; set &= set - 1 {
		presses = append(presses, weapons.ID(bits.TrailingZeros64(uint64(set))))
	}
	if len(presses) < 2 {
		return presses
	}
	switch p.order {
	case Listed:
	case Reversed:
		slices.Reverse(presses)
	case Random:
		// A weapon fires once at a saucer, so its ID picks a draw that no other volley uses.
		stream := p.stream.OfSaucer(saucer, chance.FiringOrder)
		for i := 1; i < len(presses); i++ {
			draw, _ := stream.Pair(uint64(presses[i]))
			j := draw.Between(0, int64(i))
			presses[i], presses[j] = presses[j], presses[i]
		}
	}
	return presses
}
