package invasion

import (
	"saucerhunt/game"
	"saucerhunt/weapons"
)

// A View is what a player, and the client's policy, can see at the start of a tick. It belongs to its world, and is good until the next step.
type View struct {
	Rules *Rules
	Now   game.Tick
	// Ghost is where the player has steered to, and Ship where the server has the ship.
	Ghost, Ship weapons.Distance
	Saucers     []Sighting
	// Bombs are those that are falling, the first to land first.
	Bombs  []Bomb
	Lives  [Cities]int
	Points weapons.Points
	// LoadedAt is the tick from which each weapon can be fired.
	LoadedAt [MostWeapons]game.Tick
	Charges  int
	// Delay is the usual ticks from a press of each weapon, and then of the shield, to its arrival: the latency and the recent waits.
	Delay [MostWeapons + 1]game.Tick
	// Waiting counts the commands and messages in the queue.
	Waiting int
}

// A Sighting is a saucer in sight, which may still be diving in.
type Sighting struct {
	// Number is its index in the record.
	Number int
	Kind   Kind
	Row    int
	// Speed is in a tick, and negative to the left.
	X, Speed       weapons.Distance
	Enters, Leaves game.Tick
	FullHull, Hull weapons.Points

	radius weapons.Distance
}

// A Bomb falls on a city.
type Bomb struct {
	Number, City   int
	Dropped, Lands game.Tick
	// X and Row are where it was dropped.
	X   weapons.Distance
	Row int

	// Shielded means that a shield is up for it, or seems to be on its way.
	Shielded bool
	// shield is the last command that was meant for it, or 0.
	shield int
}

// Input is what a player does on one tick.
type Input struct {
	// Aim is where the ghost should head for.
	Aim    weapons.Distance
	Fire   weapons.Set
	Shield bool
}

// A TimedInput is the input of a tick.
type TimedInput struct {
	Tick game.Tick
	Input
}

// A Player is a model, a bot or a recording. One that can fail is also a game.Failer.
type Player interface {
	game.Starter
	Act(*View) Input
}

// An Ender is a Player that is told when a game is over.
type Ender interface{ End(*View) }

// XAt returns where the saucer will be on a tick, if it flies on as it does.
func (v *View) XAt(s *Sighting, tick game.Tick) weapons.Distance {
	return s.X + s.Speed*weapons.Distance(tick-v.Now)
}

// Appraise returns what a bullet would score that is launched at x after so many ticks, if the saucers fly on
// as they do and nothing else hits them. It also returns the saucer that would set it off, or nil.
func (v *View) Appraise(weapon Action, x weapons.Distance, delay game.Tick) (weapons.Points, *Sighting) {
	w, launch := &v.Rules.Weapons[weapon], v.Now+delay
	var first *Sighting
	for i := range v.Saucers {
		s := &v.Saucers[i]
		if (first == nil || s.Row < first.Row) && v.Touches(w, s, x, s.Row, launch+w.climb[s.Row]) {
			first = s
		}
	}
	if first == nil {
		return 0, nil
	}
	var points weapons.Points
	kills := 0
	for i := range v.Saucers {
		if s := &v.Saucers[i]; v.Touches(w, s, x, first.Row, launch+w.climb[first.Row]) {
			_, scored := s.Struck(w, &kills)
			points += scored
		}
	}
	return points, first
}

// Touches reports whether a blast at a place and a tick would reach a saucer.
func (v *View) Touches(w *Weapon, s *Sighting, x weapons.Distance, row int, tick game.Tick) bool {
	across := v.XAt(s, tick) - x
	if !w.Hits(across, s.radius) || tick < s.Enters || tick >= s.Leaves || s.Hull == 0 {
		return false
	}
	up, reach := weapons.Distance(s.Row-row)*weapons.Cell, w.Reach(s.radius)
	return across*across+up*up <= reach*reach
}

// Struck returns the damage and the points of a hit on the saucer. kills counts those of the same blast, which multiply a kill's points.
func (s *Sighting) Struck(w *Weapon, kills *int) (damage, points weapons.Points) {
	build := s.Kind.Build()
	damage = min(s.Hull, max(0, w.Damage-build.Armour))
	points = build.Points * damage / s.FullHull
	if damage == s.Hull {
		*kills++
		points *= weapons.Points(min(*kills, LongestChain))
	}
	return damage, points
}

// CityBonus returns what the cities would score at the end, as they stand.
func (v *View) CityBonus() (bonus weapons.Points) {
	for _, lives := range v.Lives {
		bonus += weapons.Points(lives) * LifePoints
	}
	return bonus
}
