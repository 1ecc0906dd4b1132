package ai

import (
	"saucerhunt/game"
	"saucerhunt/internal/schema"
)

// Config is the [player] table.
type Config struct {
	Model          Model   `toml:"model" doc:"Whether the AI fires every weapon at each saucer, or picks one."`
	SameTickOrder  Order   `toml:"same_tick_order" doc:"The order in which commands of one tick join the queue."`
	ExtraLeadTicks float64 `toml:"extra_lead_ticks" range:"0,1000" doc:"The player leads a saucer by the bullet's flight time plus this."`
}

// A Model names a kind of player.
type Model string

const (
	// Ideal fires each weapon as soon as the saucer, at its present speed, would
	// be over the ship when the bullet arrives, even if that is already too late.
	// It allows neither for changes of speed nor for delay.
	Ideal Model = "ideal"
	// Chooser aims as Ideal does, but fires one weapon at each saucer: the most
	// damaging one whose blast is wide enough for that saucer's speed.
	Chooser Model = "chooser"
)

// Choices lists the valid models.
func (Model) Choices() []string { return []string{string(Ideal), string(Chooser)} }

// DefaultConfig returns the ideal player, firing in random order.
func DefaultConfig() Config {
	return Config{Model: Ideal, SameTickOrder: Random, ExtraLeadTicks: 0.5}
}

// New checks the config and returns a function that makes its players.
func New(config Config, rules *game.Rules) (func() Player, error) {
	if err := schema.Check("player", config); err != nil {
		return nil, err
	}
	if config.Model == Chooser {
		model := newChooser(rules, config.ExtraLeadTicks)
		return func() Player { return new(model) }, nil
	}
	volleys := volleysOf(rules, config.ExtraLeadTicks)
	return func() Player { return &ideal{volleys: volleys, order: config.SameTickOrder} }, nil
}

// Solo returns the game as a game.Solo, or false if that cannot stand in for this player and these rules.
func (c Config) Solo(rules *game.Rules) (game.Solo, bool) {
	return game.Solo{Rules: rules, Lead: leadOf(rules, 0, c.ExtraLeadTicks)}, rules.IsSolo()
}
