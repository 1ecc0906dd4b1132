package game

import "saucerhunt/weapons"

// A View is what a person sees on one tick: nothing of a saucer's coming speeds but its tell.
// It is a plain value, so a test can make one up and a pipe can carry one.
type View struct {
	Now Tick
	// WeaponCount is how many the game has. Loaded has those that can fire, and is empty with no saucer.
	WeaponCount int
	Loaded      weapons.Set
	// Sighting counts only if the saucer is InSight.
	Sighting Sighting
	InSight  bool
}

// Tick returns the present tick.
func (v View) Tick() Tick { return v.Now }

// Weapons returns how many the game has.
func (v View) Weapons() int { return v.WeaponCount }

// Ready returns the weapons that can fire.
func (v View) Ready() weapons.Set { return v.Loaded }

// Saucer returns the saucer, or false if there is none.
func (v View) Saucer() (Sighting, bool) { return v.Sighting, v.InSight }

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

// View returns the world as it is now. It does not change with the world.
func (w *World) View() (view View) {
	w.Look(&view)
	return view
}

// Look overwrites a view with the present one, which is quicker than copying what View returns.
func (w *World) Look(view *View) {
	r, s := w.rules, &w.saucer
	if !s.present {
		*view = View{Now: w.tick, WeaponCount: len(r.weapons)}
		return
	}
	age := r.Time(w.tick - s.appeared)
	leg, sighting := s.legAt(age), &view.Sighting
	view.Now, view.WeaponCount, view.Loaded, view.InSight = w.tick, len(r.weapons), w.ready, true
	sighting.Number, sighting.ShortOfShip, sighting.Speed, sighting.Tell = int(s.number), -leg.flownAt(age), leg.speed, NoTell
	if r.arcade.tell > 0 {
		sighting.Tell = s.flight.tell(r, s.leg, age)
	}
}

// Tick returns the present tick.
func (w *World) Tick() Tick { return w.tick }

// Ready returns the weapons that can fire.
func (w *World) Ready() weapons.Set { return w.ready }
