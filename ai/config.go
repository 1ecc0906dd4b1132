package ai

import (
	"saucerhunt/game"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
)

// Config is the [player] table.
type Config struct {
	Model          Model   `toml:"model" choices:"players" doc:"Whether the AI fires every weapon at each saucer, picks one, or fires all as a person might."`
	SameTickOrder  Order   `toml:"same_tick_order" doc:"The order in which commands of one tick join the queue."`
	ExtraLeadTicks float64 `toml:"extra_lead_ticks" range:"0,1000" doc:"The player leads a saucer by the bullet's flight time plus this."`
	LeadLatency    bool    `toml:"lead_latency" doc:"Whether it also leads by the usual latency, as practised players do."`
	ReactionMS     float64 `toml:"reaction_ms" range:"0,10000" doc:"How late the human model sees the world."`
	SpeedError     float64 `toml:"speed_error" range:"0,0.5" doc:"Standard deviation of its judgement of a saucer's speed, as a share."`
	TimingErrorMS  float64 `toml:"timing_error_ms" range:"0,10000" doc:"Standard deviation of the moment of each of its presses."`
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
	// Human aims as Ideal does, but sees late, misjudges speed and mistimes its
	// presses. It is a model that has not been validated against people.
	Human Model = "human"
)

// Choices lists the valid models.
func (Model) Choices() []string { return []string{string(Ideal), string(Chooser), string(Human)} }

// DefaultConfig returns the ideal player, firing in random order.
func DefaultConfig() Config {
	return Config{Model: Ideal, SameTickOrder: Random, ExtraLeadTicks: 0.5, ReactionMS: 231, SpeedError: 0.07, TimingErrorMS: 35}
}

// New checks the config and returns a function that makes its players.
func New(config Config, rules *game.Rules) (func() Player, error) {
	if err := schema.CheckChanges("player", config, DefaultConfig()); err != nil {
		return nil, err
	}
	switch config.Model {
	case Chooser:
		player := newChooser(config, rules)
		return func() Player { return new(player) }, nil
	case Human:
		player := newHuman(config, rules)
		return func() Player { return new(player) }, nil
	default:
		volleys := config.volleys(rules)
		return func() Player { return &ideal{volleys: volleys, order: config.SameTickOrder} }, nil
	}
}

// Solo returns the game as a game.Solo, or false if that cannot stand in for this player and these rules.
// It can only for the models that are known to fire a lone weapon as ideal does.
func (c Config) Solo(rules *game.Rules) (game.Solo, bool) {
	if !rules.IsSolo() || c.Model != Ideal && c.Model != Chooser {
		return game.Solo{}, false
	}
	return game.Solo{Rules: rules, Lead: c.Lead(rules, 0)}, true
}

// Volley returns the game as a game.Volley, or false if that cannot stand in for this player, these rules and this policy.
func (c Config) Volley(rules *game.Rules, policy uplink.Policy) (*game.Volley, bool) {
	volleys := c.volleys(rules)
	if c.Model != Ideal || len(volleys) != 1 {
		return nil, false
	}
	return game.NewVolley(rules, policy, volleys[0].lead, c.SameTickOrder)
}
