package game

import "saucerhunt/weapons"

// A View shows a world as a person sees it on the present tick: nothing of a
// saucer's coming speeds but its tell.
type View struct{ world *World }

// View returns a view that follows the world as it changes.
func (w *World) View() View { return View{w} }

// Tick returns the present tick.
func (v View) Tick() Tick { return v.world.tick }

// Weapons returns how many the game has.
func (v View) Weapons() int { return len(v.world.rules.weapons) }

// Ready returns the weapons that can fire. It is empty when there is no saucer.
func (v View) Ready() weapons.Set { return v.world.ready }

// A Sighting is the saucer as it is now. The field is the same from either side,
// so which one it came from is only in its Visit.
type Sighting struct {
	// Number counts the game's saucers from 0.
	Number int
	Tell   Tell
	// ShortOfShip is the distance that it has left to the ship, negative once past.
	ShortOfShip weapons.Distance
	Speed       weapons.Speed
}

// A Tell is a saucer's signal, under the arcade rules, that it is about to change speed.
type Tell int8

// The tells.
const (
	WillSlow Tell = iota - 1
	NoTell
	WillSpeedUp
)

// Saucer returns the saucer, or false if there is none.
func (v View) Saucer() (Sighting, bool) {
	s := &v.world.saucer
	if !s.present {
		return Sighting{}, false
	}
	r, f := v.world.rules, s.flight
	age := r.Time(v.world.tick - s.appeared)
	s.leg = f.legAt(age, s.leg)
	l := &f.legs[s.leg]
	seen := Sighting{Number: int(s.number), ShortOfShip: f.toShip - l.flownAt(age), Speed: l.speed}
	if r.arcade.tell > 0 {
		seen.Tell = f.tell(r, s.leg, age)
	}
	return seen, true
}
