package game

import (
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// SpeedsOf returns a saucer's side and its speed in each base tick of its flight.
func SpeedsOf(rules *Rules, id ID, number int) (fromLeft bool, speeds []weapons.Speed) {
	var f flight
	f.draw(&rules.flying, chance.OfGame(id.Seed, id.Number), number, nil)
	for _, leg := range f.legs {
		for range (leg.end - leg.start) / weapons.BaseTick {
			speeds = append(speeds, leg.speed)
		}
	}
	return f.fromLeft, speeds
}

// Unlaunched is the Launch of a shot that has been lost so far, but has repeats to come.
const Unlaunched = unlaunched
