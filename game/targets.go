package game

import (
	"math/bits"
	"slices"

	"saucerhunt/weapons"
)

// targets holds what no link or policy changes of a game's saucers: when a Volley
// is fired at each, the order of its commands, and when each weapon would hit.
type targets struct {
	// volley is the first of those for which they hold, in the game with that id.
	volley  *Volley
	id      ID
	flights flights

	list []target
	// These have an entry for each weapon, saucer after saucer.
	orders  []weapons.ID
	windows []window
	weapons int
}

// A target is a saucer's age when it is fired at, which may be never, and when it would leave.
type target struct{ fired, span Tick }

// A window is the ages at whose end a bullet hits.
type window struct{ first, length Tick }

// unknown is the length of a window that no shot has needed yet.
const unknown = -1

// start keeps the targets so far if they hold for this volley and game.
func (t *targets) start(v *Volley, id ID) {
	if last := t.volley; last != nil && id == t.id && v.lead == last.lead && v.order == last.order &&
		v.rules.flying == last.rules.flying && slices.Equal(v.rules.reaches, last.rules.reaches) {
		return
	}
	t.volley, t.id, t.weapons = v, id, len(v.rules.weapons)
	t.list, t.orders, t.windows = t.list[:0], t.orders[:0], t.windows[:0]
	t.flights.start(&v.rules.flying, id)
}

// of returns a saucer's target. Ask for them in order.
func (t *targets) of(saucer int) target {
	if saucer == len(t.list) {
		t.add()
	}
	return t.list[saucer]
}

func (t *targets) add() {
	r, saucer := t.volley.rules, len(t.list)
	f := t.flights.of(saucer)
	t.list = append(t.list, target{fired: f.firstWithin(r.flying.clock, t.volley.lead, 0, 0), span: f.lastAge})

	t.orders = slices.Grow(t.orders, t.weapons)[:len(t.orders)+t.weapons]
	t.volley.order.Arrange(t.joining(saucer), r.allWeapons(), t.id, saucer)

	for range t.weapons {
		t.windows = append(t.windows, window{length: unknown})
	}
}

func (t *targets) windowOf(saucer int, weapon weapons.ID) window {
	r, f := t.volley.rules, t.flights.of(saucer)
	// ageAt returns the first age at whose end the saucer has flown so far, or the one at which it leaves.
	ageAt := func(flown weapons.Distance) Tick {
		return r.flying.firstTickFrom(min(f.timeTo(flown), r.Time(f.lastAge+1))) - 1
	}
	first := ageAt(max(0, f.toShip-r.Reach(weapon)))
	return window{first, ageAt(f.toShip+r.Reach(weapon)+1) - first}
}

// joining returns the weapons in the order in which their commands for a saucer join the queue.
func (t *targets) joining(saucer int) []weapons.ID { return t.orders[saucer*t.weapons:][:t.weapons] }

// firstToJoin returns the first of them that is in a set.
func (t *targets) firstToJoin(saucer int, set weapons.Set) weapons.ID {
	if set&(set-1) == 0 {
		return weapons.ID(bits.TrailingZeros64(uint64(set)))
	}
	i := saucer * t.weapons
	for !set.Has(t.orders[i]) {
		i++
	}
	return t.orders[i]
}

// inReach reports whether a weapon's bullet hits a saucer if it explodes at the end of that age.
func (t *targets) inReach(saucer int, weapon weapons.ID, age Tick) bool {
	w := &t.windows[saucer*t.weapons+int(weapon)]
	if w.length == unknown {
		*w = t.windowOf(saucer, weapon)
	}
	return uint32(age-w.first) < uint32(w.length)
}
