package game

import (
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink/wire"
	"saucerhunt/weapons"
)

// A Foreseen saucer is one whose whole flight is known, as it is to no player or policy.
// It is for working out the best possible score. Its ages count ticks from its appearance.
type Foreseen struct {
	rules  *Rules
	stream chance.Stream
	number int
	flight flight
}

// Foresee returns a saucer of a game, as it flies if nothing destroys it.
func (r *Rules) Foresee(id ID, number int) *Foreseen {
	f := &Foreseen{rules: r, stream: chance.OfGame(id.Seed, id.Number), number: number}
	f.flight.draw(&r.flying, f.stream, number, nil)
	return f
}

// LastAge returns the age at which it leaves. It can be fired at then, but not hit.
func (f *Foreseen) LastAge() Tick { return f.flight.lastAge }

// At returns it as a player sees it at an age.
func (f *Foreseen) At(age Tick) Sighting {
	t := f.rules.Time(age)
	i := f.flight.legAt(t, 0)
	leg := &f.flight.legs[i]
	return Sighting{Number: f.number, Tell: f.flight.tell(f.rules, i, t), ShortOfShip: f.flight.toShip - leg.flownAt(t), Speed: leg.speed}
}

// Blast returns what a bullet scores, at the longest streak, if it explodes at the end of that age. passed means that no later one can hit.
func (f *Foreseen) Blast(weapon weapons.ID, age Tick) (points weapons.Points, hits, passed bool) {
	r := f.rules
	offset := f.At(age + 1).ShortOfShip
	if age >= f.LastAge() || offset < -r.Reach(weapon) {
		return 0, false, true
	}
	if !offset.Within(r.Reach(weapon)) {
		return 0, false, false
	}
	points, _ = r.worth(weapon, r.arcade.maxMultiplier*r.arcade.hitsPerMultiplier, offset)
	return points, true, false
}

// Fate returns what a wire that never changes with time does to a weapon's command for this saucer, alone in its packet.
func (f *Foreseen) Fate(conditions *wire.Conditions, weapon weapons.ID) (latency time.Duration, lost bool) {
	var w wire.Wire
	w.Start(conditions, 0)
	delivery := w.Send(0, wire.Packet{Key: uint64(f.stream.OfShot(f.number, int(weapon), 0))})
	return delivery.Arrives, delivery.Lost
}

// Respawn returns the ticks from one saucer's end to the next one's appearance.
func (r *Rules) Respawn() Tick { return r.respawn }
