// Package netplay is the client's side of playing through a server, and the games that can be played so.
//
// A Client owns no clock, goroutine or socket: its caller passes in the time and the
// packets. A Session does that in real time, and package sim on virtual time.
// The other side is package server.
package netplay

import (
	"errors"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/headless"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
)

// RangeTable is the table by which a config of the target range is told from one of Saucer Hunt.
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

// A Game is a checked config of either game, ready for network play. Exactly one of Hunt and Range is set.
type Game struct {
	// Network and Netplay are as the player has chosen, and stand in for the config's own.
	Network game.NetworkConfig
	Netplay game.NetplayConfig
	// A game lasts Ticks of this length.
	Tick  time.Duration
	Ticks int

	Hunt  *Hunt
	Range *Range
}

// A Hunt is Saucer Hunt's part of a Game. It never changes.
type Hunt struct {
	Config    headless.Config
	Knowledge headless.Knowledge
	// Rules have no background flows, which only the client's uplink meets.
	Rules  *game.Rules
	policy uplink.Policy
}

// A Range is the target range's part of a Game. It never changes.
type Range struct {
	Config RangeConfig
	Rules  *targetrange.Rules
}

// The limits of a game, which bound what it costs a server.
const (
	// MaxLatency is the longest round trip that a server holds.
	MaxLatency   = 4 * time.Second
	maxJitterMS  = 1000
	shortestTick = 10 * time.Millisecond
	maxTicks     = 60_000
)

// NewHunt returns a game of Saucer Hunt, whose policy has that knowledge.
func NewHunt(config headless.Config, knowledge headless.Knowledge) (Game, error) {
	if err := config.Check(); err != nil {
		return Game{}, err
	}
	bare := config.Config
	bare.Flows = nil
	rules, err := game.NewRules(bare)
	if err != nil {
		return Game{}, err
	}
	policy, err := knowledge.Policy(config)
	if err != nil {
		return Game{}, err
	}
	if len(knowledge.Lines) != len(config.Weapons) {
		return Game{}, errors.New("its weapons' lines are missing")
	}
	g := Game{
		Network: config.Network, Netplay: config.Netplay.Effective(), Tick: rules.Time(1), Ticks: int(rules.Ticks()),
		Hunt: &Hunt{Config: config, Knowledge: knowledge.Needed(config), Rules: rules, policy: policy},
	}
	return g, g.check()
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

func (g Game) check() error {
	switch network := g.Network.Effective(); {
	case g.Latency() > MaxLatency:
		return schema.Errorf("network.latency_ms", "%v is more than network play holds; use at most %v", network.LatencyMS, numeric.Millis(MaxLatency))
	case network.JitterMS > maxJitterMS:
		return schema.Errorf("network.jitter_ms", "%v is more than network play adds; use at most %d", network.JitterMS, maxJitterMS)
	case g.Tick < shortestTick:
		return schema.Errorf("game.tick_ms", "network play sends an update each tick; use at least %v", numeric.Millis(shortestTick))
	case g.Ticks > maxTicks:
		return schema.Errorf("game.duration_s", "that is %d ticks, and the limit of network play is %d; shorten it", g.Ticks, maxTicks)
	}
	return g.Network.Check()
}

// HuntConfig returns the config of a game of Saucer Hunt, as the player has chosen it.
func (g Game) HuntConfig() headless.Config {
	config := g.Hunt.Config
	config.Network, config.Netplay = g.Network, g.Netplay
	return config
}

// Name returns the game's name, for people.
func (g Game) Name() string {
	if g.Range != nil {
		return "Target range"
	}
	return "Saucer Hunt"
}

// Revision returns the last that changed the rules of such a game.
func (g Game) Revision() headless.Revision {
	if g.Range != nil {
		return headless.RevisionOfRange(g.Network, g.Netplay.Compensation)
	}
	return headless.RevisionOf(g.Network)
}

// Length returns how long a game lasts.
func (g Game) Length() time.Duration { return time.Duration(g.Ticks) * g.Tick }

// Latency returns the round trip that the server holds, or a trace's median.
func (g Game) Latency() time.Duration { return numeric.FromMillis(g.Network.Effective().LatencyMS) }

// Timeout returns the silence after which either side gives the other up.
func (g Game) Timeout() time.Duration {
	return numeric.FromMillis(1000*g.Netplay.TimeoutS) + g.Latency()
}

// measuringMargin is how far past a limit a measurement must be to count as past it.
const measuringMargin = 5 * time.Millisecond

// PathTooSlow reports whether a real path's round trip is beyond the one to be held. A latency of 0 holds nothing.
func (g Game) PathTooSlow(path time.Duration) bool {
	return g.Latency() > 0 && path > g.Latency()+measuringMargin
}

// MostShots returns the most commands that a server takes in one game.
func (g Game) MostShots() int {
	const clicksPerSecond = 20
	if g.Hunt != nil {
		return g.Hunt.Rules.MostShots()
	}
	return int(g.Length() * clicksPerSecond / time.Second)
}
