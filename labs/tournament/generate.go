package main

import (
	"fmt"
	"strings"

	"saucerhunt/ai"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// A dice gives the random draws of one stream in turn.
type dice struct {
	stream chance.Stream
	thrown uint64
}

func (d *dice) between(low, high int) int {
	d.thrown++
	draw, _ := d.stream.Pair(d.thrown)
	return int(draw.In(chance.Range(int64(low), int64(high))))
}

func (d *dice) oneOf(values ...float64) float64 { return values[d.between(0, len(values)-1)] }

// generate returns a seed's config of that number. Weapons of one speed fire together, so most configs share a few speeds among them.
func generate(seed uint64, number int) hunt.Config {
	d := dice{stream: chance.Stream(seed).Sub(uint64(number))}
	config := hunt.DefaultConfig()
	var speeds []float64
	for range int(d.oneOf(1, 1, 2, 3, 6)) {
		speeds = append(speeds, d.oneOf(0.25, 0.5, 1, 2, 3, 4, 8))
	}
	// Wide blasts, slow saucers and steady saucers each make a weapon's curve flat.
	widest := int(d.oneOf(10, 10, 10, 30))
	for i := range d.between(2, 10) {
		config.Weapons = append(config.Weapons, weapons.Config{
			Name: fmt.Sprint("w", i+1), Damage: float64(d.between(1, 16)), Speed: d.oneOf(speeds...), AoE: float64(d.between(0, widest)),
		})
	}
	saucer := &config.Saucer
	saucer.DiesOnHit, saucer.MaxCruise, saucer.Variation = d.between(0, 1) == 0, d.oneOf(2, 2, 2, 0.8, 0.4), d.oneOf(0.55, 0.55, 0.55, 0.1)
	network := &config.Network
	network.LatencyMS, network.GapMS = d.oneOf(0, 20, 33, 66, 100, 165), d.oneOf(0, 5, 16, 33, 50, 99, 150, 250, 500)
	network.JitterMS, network.Loss = d.oneOf(0, 0, 0.2)*network.LatencyMS, d.oneOf(0, 0, 0, 0.03)
	network.CommandsPerPacket = int(d.oneOf(1, 1, 1, 1, 1, 2))
	if d.between(1, 4) == 1 {
		config.Player.Model = ai.Human
	}
	config.Player.LeadLatency = d.between(1, 5) == 1
	if d.between(1, 8) == 1 {
		config.Arcade.MaxMultiplier, config.Arcade.CentreBonus, config.Arcade.QuickExit = 4, 0.5, true
	}
	if d.between(1, 10) == 1 {
		config.Arcade.CentreBonus = d.oneOf(0.5, 2)
	}
	return config
}

func describe(config hunt.Config) string {
	network := config.Network
	speeds := map[float64]bool{}
	for _, weapon := range config.Weapons {
		speeds[weapon.Speed] = true
	}
	parts := []string{fmt.Sprintf("%d weapons", len(config.Weapons)), fmt.Sprintf("%.0f/%.0f ms", network.LatencyMS, network.GapMS)}
	for _, trait := range []struct {
		has  bool
		word string
	}{
		{len(speeds) > 1, "mixed"}, {!config.Saucer.DiesOnHit, "survive"}, {config.Saucer.MaxCruise < 1, "slow"}, {config.Saucer.Variation < 0.5, "steady"},
		{network.JitterMS > 0, "jitter"}, {network.Loss > 0, "loss"}, {network.CommandsPerPacket > 1, "pairs"},
		{config.Player.Model == ai.Human, "human"}, {config.Player.LeadLatency, "leads"}, {config.Arcade.Streaks(), "streaks"},
		{config.Arcade.CentreBonus > 0, "bonus"},
	} {
		if trait.has {
			parts = append(parts, trait.word)
		}
	}
	return strings.Join(parts, ", ")
}
