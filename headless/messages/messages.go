// Package messages is the config of any game's messages: flows on a link, with no weapons.
// It plays as a game of Saucer Hunt in which nobody fires, and whose points are the messages' worth.
package messages

import (
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink/link"
)

// Config is everything that decides a run but its seed.
type Config struct {
	Game    ClockConfig        `toml:"game"`
	Network game.NetworkConfig `toml:"network"`
	Flows   []link.FlowConfig  `toml:"flow"`

	PolicyBots []hunt.BotConfig `toml:"policy_bot"`

	programs hunt.Programs
}

// ClockConfig is the [game] table.
type ClockConfig struct {
	DurationS float64 `toml:"duration_s" range:"0.001,3600" doc:"Length of a game."`
	TickMS    float64 `toml:"tick_ms" range:"1,1000" doc:"Your game's tick, which is accumulator's step. A game lasts whole ticks."`
}

// DefaultConfig returns a perfect network, with packets that a real one can carry, and no flows.
func DefaultConfig() Config {
	usual := hunt.DefaultConfig()
	usual.Network.PacketBytes = link.SafePacketBytes
	return Config{Game: ClockConfig(usual.Game), Network: usual.Network}
}

// Hunt returns the config for package headless.
func (c Config) Hunt() hunt.Config {
	config := hunt.DefaultConfig()
	config.Game, config.Network, config.Flows = game.ClockConfig(c.Game), c.Network, c.Flows
	config.PolicyBots = c.PolicyBots
	return config.WithPrograms(c.programs)
}

// WithPrograms returns the config with those bots as policies, beside any others that it has.
func (c Config) WithPrograms(programs hunt.Programs) Config {
	c.programs, c.PolicyBots = programs, hunt.AllBots(c.PolicyBots, programs.Policies)
	return c
}

// Check reports the first thing wrong with the config, naming the key and the fix.
func (c Config) Check() error {
	if len(c.Flows) == 0 {
		return schema.Errorf("flow", "there is none; add a [[flow]] table, as the preset shooter has")
	}
	return new(hunt.Game).Add(hunt.Condition{Config: c.Hunt()})
}

// ChoiceList gives network.policy its choices.
func (c Config) ChoiceList(list string) []string { return c.Hunt().ChoiceList(list) }

// Needs returns what is missing for a key to have any effect, as game.Config.Needs does.
func (c Config) Needs(key string, venue game.Venue) string {
	switch policy := c.Network.Policy; key {
	case "network.command_bytes":
		return "a [[weapon]]; each flow has its own size_bytes"
	case "game.tick_ms":
		return schema.Unless(policy == game.Accumulator || policy == game.Tuned, "network.policy accumulator")
	}
	return c.Hunt().Needs(key, venue)
}
