// Package gametest makes configs for tests.
package gametest

import (
	"fmt"

	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

// Weapons reads weapons written as damage:speed:aoe, and names them w0, w1 and so on.
func Weapons(specs ...string) []weapons.Config {
	list := make([]weapons.Config, len(specs))
	for i, spec := range specs {
		list[i].Name = fmt.Sprint("w", i)
		if _, err := fmt.Sscanf(spec, "%g:%g:%g", &list[i].Damage, &list[i].Speed, &list[i].AoE); err != nil {
			panic(fmt.Sprintf("weapon %q: %v", spec, err))
		}
	}
	return list
}

// Paper returns the rules of the paper preset.
func Paper() game.Config { return onTightLink("1:0.25:4", "16:0.25:4") }

// Salvo returns the rules of the salvo preset.
func Salvo() game.Config { return onTightLink("1:4:2", "2:4:4", "4:4:1", "8:4:0", "1:4:10", "3:4:6") }

func onTightLink(specs ...string) game.Config {
	config := game.DefaultConfig()
	config.Network.LatencyMS, config.Network.GapMS, config.Weapons = 66, 99, Weapons(specs...)
	return config
}

// DrawConfig draws a valid config. It mixes round values, on which events
// coincide, with awkward ones.
func DrawConfig(t *rapid.T) game.Config {
	number := func(label string, low, high float64, round ...float64) float64 {
		return rapid.OneOf(rapid.SampledFrom(round), rapid.Float64Range(low, high)).Draw(t, label)
	}
	c := game.DefaultConfig()
	c.Game.DurationS = number("duration", 1, 40, 30)
	c.Game.TickMS = number("tick", 5, 700, 33, 33, 11, 16.667, 100)
	c.Field.WidthCells = number("width", 1, 120, 80)
	c.Field.ShipXCells = c.Field.WidthCells * number("ship", 0, 1, 0.5)
	c.Field.HeightRows = number("height", 1, 30, 20)
	c.Saucer.RadiusCells = number("radius", 0, 20, 3)
	c.Saucer.MinCruise = number("cruise", 0.05, 5, 0.1, 1, 2)
	c.Saucer.MaxCruise = c.Saucer.MinCruise + number("cruise range", 0, 5, 0, 1.9)
	c.Saucer.Variation = number("variation", 0, 1, 0, 0.55, 1)
	c.Saucer.MinLegTicks = rapid.IntRange(1, 10).Draw(t, "leg")
	c.Saucer.MaxLegTicks = c.Saucer.MinLegTicks + rapid.IntRange(0, 20).Draw(t, "leg range")
	c.Saucer.RespawnTicks = rapid.IntRange(1, 30).Draw(t, "respawn")
	c.Saucer.DiesOnHit = rapid.Bool().Draw(t, "dies")
	c.Network.LatencyMS = number("latency", 0, 2000, 0, 16.5, 66, 1e9)
	c.Network.GapMS = number("gap", 0, 1000, 0, 10, 99, 1e9)
	c.Pipeline.FPS = number("fps", 5, 100, 60, 60, 30)
	if rapid.Bool().Draw(t, "arcade") {
		c.Arcade = game.ArcadeConfig{
			Waves: rapid.IntRange(1, 4).Draw(t, "waves"), SaucersPerWave: 2, WaveSpeedup: number("speedup", 0, 1, 0.5),
			MaxMultiplier: rapid.IntRange(1, 4).Draw(t, "multiplier"), HitsPerMultiplier: 2,
			CentreBonus: number("bonus", 0, 1, 0, 0.5), CentreCells: number("centre", 0, 5, 1),
			TellTicks: 3, QuickExit: rapid.Bool().Draw(t, "quick exit"),
		}
	}
	for i := range rapid.IntRange(1, 8).Draw(t, "weapons") {
		c.Weapons = append(c.Weapons, weapons.Config{
			Name:   fmt.Sprint("w", i),
			Damage: float64(rapid.IntRange(0, 16).Draw(t, "damage")),
			Speed:  number("speed", 0.1, 40, 0.25, 2, 4, 4),
			AoE:    number("aoe", 0, 60, 0, 4),
		})
	}
	return c
}
