// Package headless plays many games with no window, on all cores. Its results
// depend on the config, the seed and the number of games, and on nothing else.
package headless

import (
	"saucerhunt/ai"
	"saucerhunt/game"
)

// Config is everything that decides a run but its seed.
type Config struct {
	game.Config
	Player      ai.Config         `toml:"player"`
	Calibration CalibrationConfig `toml:"calibration"`
}

// CalibrationConfig is the [calibration] table: how priority measures each weapon's line.
type CalibrationConfig struct {
	Games      int     `toml:"games" range:"300,100000" doc:"Games that each weapon plays alone at each delay."`
	Delays     int     `toml:"delays" range:"2,101" doc:"How many delays, evenly spaced from 0."`
	MaxDelayMS float64 `toml:"max_delay_ms" range:"1,60000" doc:"The longest of them."`
	Seed       int     `toml:"seed" range:"0,2147483647" doc:"Calibration's own seed, so that a policy is not tested on the games that taught it."`
}

// DefaultConfig returns the standard world and player on a perfect network, with no weapons.
func DefaultConfig() Config {
	return Config{
		Config:      game.DefaultConfig(),
		Player:      ai.DefaultConfig(),
		Calibration: CalibrationConfig{Games: 300, Delays: 31, MaxDelayMS: 990, Seed: 2_000_000_011},
	}
}

// Check reports the first thing wrong with the config, naming the key and the fix.
func (c Config) Check() error {
	_, err := newCondition(c)
	return err
}
