package game

import "saucerhunt/weapons"

// A Command is a shot that has crossed a real network, in place of the world's own uplink.
type Command struct {
	Weapon weapons.ID
	// Saucer is the number of its target, which may have gone since.
	Saucer int
	// Launch is the present tick, or under time warp an earlier one.
	Launch Tick
}

// Launch starts a command's bullet, and reports whether it did: each weapon
// fires once at each saucer that has appeared. Do not mix it with Fire in one game.
//
// A bullet launched in the past is as far on its way as it would be by now. If
// it would have exploded, it is judged at once by where its saucer was then, and
// takes effect now. Nothing is undone: a saucer that another shot has destroyed stays that one's.
func (w *World) Launch(c Command) bool {
	r := w.rules
	if int(c.Weapon) >= len(r.weapons) || c.Saucer < 0 || c.Saucer >= len(w.record.Saucers) {
		return false
	}
	visit, weapon := &w.record.Saucers[c.Saucer], weapons.Only(c.Weapon)
	for len(w.launched) <= c.Saucer {
		w.launched = append(w.launched, 0)
	}
	if w.launched[c.Saucer]&weapon != 0 {
		return false
	}
	w.launched[c.Saucer] |= weapon
	if c.Saucer == int(w.saucer.number) {
		w.ready &^= weapon
	}
	launch := min(max(c.Launch, visit.Appeared), w.tick)
	w.record.Shots = append(w.record.Shots, Shot{Weapon: c.Weapon, Outcome: Sent, Saucer: int32(c.Saucer), Fired: launch, Launch: launch})
	w.record.Sends++
	shot := &w.record.Shots[w.queued]
	w.queued++
	if explodes := r.Explodes(shot); explodes >= w.tick {
		w.bullets.push(w.queued-1, explodes)
	} else {
		w.explodeInThePast(shot, explodes+1-visit.Appeared)
	}
	return true
}

// explodeInThePast judges a shot by its saucer at that age.
func (w *World) explodeInThePast(shot *Shot, age Tick) {
	r, f, visit := w.rules, w.flightOf(int(shot.Saucer)), &w.record.Saucers[shot.Saucer]
	offset := f.toShip - f.legs[f.legAt(r.Time(age), 0)].flownAt(r.Time(age))
	switch {
	case visit.Destroyed:
		shot.Outcome, w.record.Streak = Beaten, 0
	case age > f.lastAge || !offset.Within(r.Reach(shot.Weapon)):
		shot.Outcome, w.record.Streak = Miss, 0
	case visit.Gone:
		shot.Outcome, visit.Destroyed = Hit, r.diesOnHit
		w.score(shot, offset)
	default:
		w.hit(shot, offset)
	}
	w.settle(shot)
}
