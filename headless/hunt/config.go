// Package hunt is Saucer Hunt for the runner: its whole config, the table of queue
// policies, what those learn before they play, and the sums of its games.
// It holds no statistics, so the window and the browser can link it.
package hunt

import (
	"cmp"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/schema"
)

// Config is everything that decides a run but its seed.
type Config struct {
	game.Config
	Player      ai.Config         `toml:"player"`
	Calibration CalibrationConfig `toml:"calibration"`
	Bots        []BotConfig       `toml:"bot"`
	PolicyBots  []BotConfig       `toml:"policy_bot"`

	programs Programs
}

// CalibrationConfig is the [calibration] table: how policies measure what delay does to each weapon.
type CalibrationConfig struct {
	Games      int     `toml:"games" range:"300,100000" doc:"Games that each weapon plays alone at each delay."`
	Delays     int     `toml:"delays" range:"2,101" doc:"How many delays, evenly spaced from 0."`
	MaxDelayMS float64 `toml:"max_delay_ms" range:"1,60000" doc:"The longest of them."`
	Seed       int     `toml:"seed" range:"0,2147483647" doc:"Calibration's own seed, so that a policy is not tested on the games that taught it."`
	Model      Model   `toml:"model" optional:"true" doc:"What priority makes of the measurements."`
	TwoPointMS float64 `toml:"two_point_ms" optional:"true" range:"1,60000" doc:"The delay of the second point, under that model."`
}

// A Model is a way to describe a weapon's measurements.
type Model string

// The models. The zero Model is Linear.
const (
	Linear      Model = "linear"
	Exponential Model = "exponential"
	// TwoPoint is the line through the accuracies at no delay and at one other.
	TwoPoint Model = "two-point"
)

// Choices lists the valid models.
func (Model) Choices() []string {
	return []string{string(Linear), string(Exponential), string(TwoPoint)}
}

const defaultTwoPointMS = 495

func (c CalibrationConfig) twoPointMS() float64 { return cmp.Or(c.TwoPointMS, defaultTwoPointMS) }

func (c CalibrationConfig) check() error {
	if c.Model == TwoPoint && c.twoPointMS() > c.MaxDelayMS {
		return schema.Errorf("calibration.two_point_ms", "%v is more than calibration.max_delay_ms (%v); lower the one or raise the other", c.twoPointMS(), c.MaxDelayMS)
	}
	return schema.CheckChanges("calibration", c, DefaultConfig().Calibration)
}

// DefaultConfig returns the standard world and player on a perfect network, with no weapons.
func DefaultConfig() Config {
	return Config{
		Config:      game.DefaultConfig(),
		Player:      ai.DefaultConfig(),
		Calibration: CalibrationConfig{Games: 300, Delays: 31, MaxDelayMS: 990, Seed: 2_000_000_011, Model: Linear, TwoPointMS: defaultTwoPointMS},
	}
}

// Check reports the first thing wrong with the config, naming the key and the fix.
func (c Config) Check() error {
	if len(c.Weapons) == 0 && len(c.Flows) > 0 {
		return schema.Errorf("weapon", "there is none; add a [[weapon]] table, or for flows alone keep only [game], [network] and [[flow]]")
	}
	_, err := newCondition(Condition{Config: c})
	return err
}
