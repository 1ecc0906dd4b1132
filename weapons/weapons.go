// Package weapons describes a player's action by its precision (area of
// effect), deadline (speed) and impact (damage), and gives a bullet's flight
// time and hit test.
package weapons

import (
	"time"
)

// Config is one [[weapon]] table.
type Config struct {
	Name   string  `toml:"name" doc:"Its name in results and in keys such as weapon.NAME.damage."`
	Damage float64 `toml:"damage" range:"0,100000" doc:"Impact: points for a hit, to three decimals."`
	Speed  float64 `toml:"speed" range:"0.001,1000" doc:"Deadline: rows that its bullet climbs in 33 ms."`
	AoE    float64 `toml:"aoe" range:"0,10000" doc:"Precision: the blast's radius in cells."`
	Rank   float64 `toml:"rank" optional:"true" range:"0.001,100000" doc:"Its rank under strict, highest first, and its weight under accumulator. Left out, it is the damage."`
}

// A Weapon is a Config in the game's integer units.
type Weapon struct {
	Name   string
	Damage Points
	Speed  Speed
	AoE    Distance
}

// Weapon rounds the config to the game's units.
func (c Config) Weapon() Weapon {
	return Weapon{
		Name:   c.Name,
		Damage: PointsOf(c.Damage),
		Speed:  Speed(Cells(c.Speed)),
		AoE:    Cells(c.AoE),
	}
}

// FlightTicks returns how many ticks a bullet flies to a lane at the given
// height, its launch tick included.
func (w Weapon) FlightTicks(height Distance, tick time.Duration) int {
	return int((w.Speed.TimeFor(height) + tick - 1) / tick)
}

// Reach returns how far from the blast a target's centre can be and still be hit.
func (w Weapon) Reach(targetRadius Distance) Distance { return targetRadius + w.AoE }

// Hits reports whether the blast touches a target whose centre is offset from it.
func (w Weapon) Hits(offset, targetRadius Distance) bool {
	return offset.Within(w.Reach(targetRadius))
}

// Within reports whether an offset, to either side, is no more than a reach.
func (d Distance) Within(reach Distance) bool { return uint64(d+reach) <= uint64(2*reach) }

// An ID is a weapon's position in its config, from 0.
type ID uint8

// Limit is the most weapons that a game can have.
const Limit = 64

// A Set is a set of weapons: bit i stands for ID i.
type Set uint64

// Only returns the set that holds id alone.
func Only(id ID) Set { return 1 << id }

// Has reports whether id is in the set.
func (s Set) Has(id ID) bool { return s&Only(id) != 0 }
