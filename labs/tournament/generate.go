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

// generate returns the config of that number. Its weapons share a few speeds, because those of one speed fire together.
func generate(number int) hunt.Config {
	d := dice{stream: chance.Stream(0).Sub(uint64(number))}
	config := hunt.DefaultConfig()
	var speeds []float64
	for range d.between(1, 3) {
		speeds = append(speeds, d.oneOf(0.25, 0.5, 1, 2, 3, 4))
	}
	for i := range d.between(2, 10) {
		config.Weapons = append(config.Weapons, weapons.Config{
			Name: fmt.Sprint("w", i+1), Damage: float64(d.between(1, 16)), Speed: d.oneOf(speeds...), AoE: float64(d.between(0, 10)),
		})
	}
	config.Saucer.DiesOnHit = d.between(0, 1) == 0
	network := &config.Network
	network.LatencyMS, network.GapMS = d.oneOf(33, 50, 66, 100, 165), d.oneOf(16, 33, 50, 99, 150, 250)
	network.JitterMS, network.Loss = d.oneOf(0, 0, 0.2)*network.LatencyMS, d.oneOf(0, 0, 0, 0.03)
	if d.between(1, 4) == 1 {
		config.Player.Model = ai.Human
	}
	return config
}

func describe(config hunt.Config) string {
	network := config.Network
	parts := []string{fmt.Sprintf("%d weapons", len(config.Weapons)), fmt.Sprintf("%.0f/%.0f ms", network.LatencyMS, network.GapMS)}
	for _, trait := range []struct {
		has  bool
		word string
	}{{!config.Saucer.DiesOnHit, "survive"}, {network.JitterMS > 0, "jitter"}, {network.Loss > 0, "loss"}, {config.Player.Model == ai.Human, "human"}} {
		if trait.has {
			parts = append(parts, trait.word)
		}
	}
	return strings.Join(parts, ", ")
}
