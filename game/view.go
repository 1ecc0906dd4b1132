package game

import "saucerhunt/weapons"

// A View shows a world as a person sees it on the present tick: nothing of a
// saucer's coming speeds.
type View struct{ world *World }

// View returns a view that follows the world as it changes.
func (w *World) View() View { return View{w} }

// Tick returns the present tick.
func (v View) Tick() Tick { return v.world.tick }

// Ready returns the weapons that can fire. It is empty when there is no saucer.
func (v View) Ready() weapons.Set { return v.world.ready }

// A Sighting is the saucer as it is now.
type Sighting struct {
	// Number counts the game's saucers from 0.
	Number   int
	FromLeft bool
	// ShortOfShip is the distance that it has left to the ship, negative once past.
	ShortOfShip weapons.Distance
	Speed       weapons.Speed
}

// Saucer returns the saucer, or false if there is none.
func (v View) Saucer() (Sighting, bool) {
	s := &v.world.saucer
	if !s.present {
		return Sighting{}, false
	}
	leg, age := s.legAt(v.world.rules, v.world.tick)
	return Sighting{
		Number:      int(s.number),
		FromLeft:    s.flight.fromLeft,
		ShortOfShip: s.flight.toShip - leg.flownAt(age),
		Speed:       leg.speed,
	}, true
}
