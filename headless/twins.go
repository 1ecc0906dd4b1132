package headless

import (
	"cmp"
	"slices"

	"saucerhunt/internal/millis"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// heavierTwins lists for each weapon those that differ from it only by more damage,
// the heaviest first. Twins hit the same saucers, so the one that is sent first takes
// the kill. When saucers survive there is no kill to take, and the lists are empty.
func heavierTwins(config Config) [][]uplink.Flow {
	flightTicks := func(weapon weapons.Config) int {
		return weapon.Weapon().FlightTicks(weapons.Cells(config.Field.HeightRows), millis.Duration(config.Game.TickMS))
	}
	heavier := make([][]uplink.Flow, len(config.Weapons))
	for i, weapon := range config.Weapons {
		for j, other := range config.Weapons {
			if config.Saucer.DiesOnHit && other.Damage > weapon.Damage && other.AoE == weapon.AoE && flightTicks(other) == flightTicks(weapon) {
				heavier[i] = append(heavier[i], uplink.Flow(j))
			}
		}
		slices.SortStableFunc(heavier[i], func(a, b uplink.Flow) int { return cmp.Compare(config.Weapons[b].Damage, config.Weapons[a].Damage) })
	}
	return heavier
}
