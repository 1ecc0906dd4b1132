package hunt

import (
	"cmp"
	"slices"

	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// heavierTwins lists for each weapon those that differ from it only by more damage,
// the heaviest first. Twins hit the same saucers, so the one that is sent first takes
// the kill. When saucers survive there is no kill to take, and the lists are empty.
func heavierTwins(config Config) [][]uplink.Flow {
	return heavierWeapons(config, func(ownAoE, otherAoE float64) bool { return otherAoE == ownAoE })
}

// betterWeapons lists each weapon's heavier twins, and also the heavier weapons of a wider blast, which hit whatever it would.
func betterWeapons(config Config) [][]uplink.Flow {
	return heavierWeapons(config, func(ownAoE, otherAoE float64) bool { return otherAoE >= ownAoE })
}

// heavierWeapons lists those of the same flight whose blasts pass a test.
func heavierWeapons(config Config, passes func(ownAoE, otherAoE float64) bool) [][]uplink.Flow {
	flightTicks := func(weapon weapons.Config) int {
		return weapon.Weapon().FlightTicks(weapons.Cells(config.Field.HeightRows), numeric.FromMillis(config.Game.TickMS))
	}
	heavier := make([][]uplink.Flow, len(config.Weapons))
	for i, weapon := range config.Weapons {
		for j, other := range config.Weapons {
			if config.Saucer.DiesOnHit && other.Damage > weapon.Damage && passes(weapon.AoE, other.AoE) && flightTicks(other) == flightTicks(weapon) {
				heavier[i] = append(heavier[i], uplink.Flow(j))
			}
		}
		slices.SortStableFunc(heavier[i], func(a, b uplink.Flow) int { return cmp.Compare(config.Weapons[b].Damage, config.Weapons[a].Damage) })
	}
	return heavier
}
