package ai

import (
	"saucerhunt/game"
	"saucerhunt/internal/schema"
)

// Config is the [player] table.
type Config struct {
	Model          Model   `toml:"model" doc:"Who plays. The ideal player aims perfectly for the saucer's present speed."`
	SameTickOrder  Order   `toml:"same_tick_order" doc:"The order in which commands of one tick join the queue."`
	ExtraLeadTicks float64 `toml:"extra_lead_ticks" range:"0,1000" doc:"The player leads a saucer by the bullet's flight time plus this."`
}

// A Model names a kind of player.
type Model string

// Ideal fires a weapon as soon as the saucer, at its present speed, would be
// over the ship when the bullet arrives, even if that is already too late. It
// allows neither for changes of speed nor for delay.
const Ideal Model = "ideal"

// Choices lists the valid models.
func (Model) Choices() []string { return []string{string(Ideal)} }

// An Order says how the commands of one tick join the queue.
type Order string

// Random is seeded, and keeps FIFO from gaining by the order of a config file.
const (
	Random   Order = "random"
	Listed   Order = "listed"
	Reversed Order = "reversed"
)

// Choices lists the valid orders.
func (Order) Choices() []string { return []string{string(Random), string(Listed), string(Reversed)} }

// DefaultConfig returns the ideal player, firing in random order.
func DefaultConfig() Config {
	return Config{Model: Ideal, SameTickOrder: Random, ExtraLeadTicks: 0.5}
}

// New checks the config and returns a function that makes its players.
func New(config Config, rules *game.Rules) (func() Player, error) {
	if err := schema.Check("player", config); err != nil {
		return nil, err
	}
	volleys := volleysOf(rules, config.ExtraLeadTicks)
	return func() Player { return &ideal{volleys: volleys, order: config.SameTickOrder} }, nil
}
