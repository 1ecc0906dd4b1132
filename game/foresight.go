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

// Blast returns what a bullet scores after a streak, if it explodes at the end of that age. passed means that no later one can hit.
func (f *Foreseen) Blast(weapon weapons.ID, age Tick, streak int) (points weapons.Points, hits, passed bool) {
	r := f.rules
	offset := f.At(age + 1).ShortOfShip
	if age >= f.LastAge() || offset < -r.Reach(weapon) {
		return 0, false, true
	}
	if !offset.Within(r.Reach(weapon)) {
		return 0, false, false
	}
	points, _ = r.worth(weapon, streak, offset)
	return points, true, false
}

// Key returns the key on the wire of a weapon's command for this saucer, alone in its packet.
func (f *Foreseen) Key(weapon weapons.ID) uint64 {
	return uint64(f.stream.OfShot(f.number, int(weapon), 0))
}

// ForeseeWire returns the wire of a game.
func (r *Rules) ForeseeWire(id ID) *wire.Foresight {
	return r.link.Foresee(uint64(chance.OfGame(id.Seed, id.Number)), r.Time(r.Ticks()))
}

// TickOf returns the tick in which a time falls.
func (r *Rules) TickOf(t time.Duration) Tick { return r.flying.tickOf(t) }

// Respawn returns the ticks from one saucer's end to the next one's appearance.
func (r *Rules) Respawn() Tick { return r.respawn }
