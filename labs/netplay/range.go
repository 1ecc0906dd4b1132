package netplay

import (
	"time"

	"saucerhunt/ai"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/schema"
)

// RangeTable is the TOML table that marks a config as the target range's, and not Saucer Hunt's.
const RangeTable = "range"

// RangeConfig is everything that decides a game of the target range but its seed.
type RangeConfig struct {
	targetrange.Config
	Network game.NetworkConfig `toml:"network"`
	Netplay game.NetplayConfig `toml:"netplay"`
	Player  ai.MarksmanConfig  `toml:"player"`
}

// DefaultRangeConfig returns the study's game on a perfect network.
func DefaultRangeConfig() RangeConfig {
	standard := game.DefaultConfig()
	return RangeConfig{Config: targetrange.DefaultConfig(), Network: standard.Network, Netplay: standard.Netplay, Player: ai.DefaultMarksman()}
}

// Check reports the first thing wrong with the config, naming the key and the fix.
func (c RangeConfig) Check() error {
	_, err := NewRange(c)
	return err
}

// ChoiceList gives network.policy its choices.
func (RangeConfig) ChoiceList(string) []string { return hunt.PolicyNames() }

// A Range is the target range's part of a Game. It never changes.
type Range struct {
	Config RangeConfig
	Rules  *targetrange.Rules
}

// NewRange returns a game of the target range.
func NewRange(config RangeConfig) (Game, error) {
	if err := schema.CheckChanges("", config, DefaultRangeConfig()); err != nil {
		return Game{}, err
	}
	rules, err := targetrange.NewRules(config.Config)
	if err != nil {
		return Game{}, err
	}
	if config.Network.Policy != game.FIFO {
		return Game{}, schema.Errorf("network.policy", "the range has one kind of command, and so nothing to order; use fifo")
	}
	g := Game{Network: config.Network, Netplay: config.Netplay.Effective(), Tick: rules.Tick(), Ticks: rules.Ticks(), Range: &Range{config, rules}}
	return g, g.check()
}

func (*Range) name() string                   { return "Target range" }
func (*Range) uplinkSettings() uplinkSettings { return uplinkSettings{weapons: 1} }
func (*Range) newMirror(c *Client) mirror     { return &RangeMirror{client: c} }

func (*Range) revision(g Game) game.Revision {
	return game.RevisionOfRange(g.Network, g.Netplay.Compensation)
}

func (*Range) mostShots(g Game) int {
	const clicksPerSecond = 20
	return int(g.Length() * clicksPerSecond / time.Second)
}

func (r *Range) stored(g Game) storedGame {
	config := r.Config
	config.Network, config.Netplay = g.Network, g.Netplay
	return storedGame{Config: configs.Lines(config)}
}
