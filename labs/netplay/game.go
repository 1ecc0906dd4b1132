// Package netplay is the client's side of playing through a server, and the games that can be played so.
//
// A Client owns no clock, goroutine or socket: its caller passes in the time and the
// packets. A Session does that in real time, and package sim on virtual time.
// The other side is package server.
package netplay

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/labs/netplay/internal/protocol"
)

// A Game is a checked config of either game, ready for network play. Exactly one of Hunt and Range is set.
type Game struct {
	// Network and Netplay hold the player's choices, and override those of the config.
	Network game.NetworkConfig
	Netplay game.NetplayConfig
	// A game lasts Ticks of this length.
	Tick  time.Duration
	Ticks int

	Hunt  *Hunt
	Range *Range
}

// The limits of a game, which bound what it costs a server.
const (
	maxJitterMS  = 1000
	shortestTick = 10 * time.Millisecond
	maxTicks     = 60_000
)

func (g Game) check() error {
	switch network := g.Network.Effective(); {
	case g.Latency() > protocol.MaxLatency:
		return schema.Errorf("network.latency_ms", "%v is more than network play holds; use at most %v", network.LatencyMS, numeric.Millis(protocol.MaxLatency))
	case network.JitterMS > maxJitterMS:
		return schema.Errorf("network.jitter_ms", "%v is more than network play adds; use at most %d", network.JitterMS, maxJitterMS)
	case g.Tick < shortestTick:
		return schema.Errorf("game.tick_ms", "network play sends an update each tick; use at least %v", numeric.Millis(shortestTick))
	case g.Ticks > maxTicks:
		return schema.Errorf("game.duration_s", "that is %d ticks, and the limit of network play is %d; shorten it", g.Ticks, maxTicks)
	}
	return g.Network.Check()
}

// A gamePart holds what differs between the games. *Hunt and *Range implement it.
type gamePart interface {
	name() string
	revision(Game) game.Revision
	mostShots(Game) int
	uplinkSettings() uplinkSettings
	newMirror(*Client) mirror
	stored(Game) storedGame
}

func (g Game) part() gamePart {
	if g.Range != nil {
		return g.Range
	}
	return g.Hunt
}

// Name returns the game's name, for people.
func (g Game) Name() string { return g.part().name() }

// Revision returns the latest revision of the rules that changed this game.
func (g Game) Revision() game.Revision { return g.part().revision(g) }

// HasFlows reports whether the client's uplink has background flows.
func (g Game) HasFlows() bool { return len(g.part().uplinkSettings().flows) > 0 }

// Length returns how long a game lasts.
func (g Game) Length() time.Duration { return time.Duration(g.Ticks) * g.Tick }

// Latency returns the round trip that the server emulates, or the median of its trace.
func (g Game) Latency() time.Duration { return numeric.FromMillis(g.Network.Effective().LatencyMS) }

// Timeout returns how long either side waits for a packet before it disconnects.
func (g Game) Timeout() time.Duration {
	return numeric.FromMillis(1000*g.Netplay.TimeoutS) + g.Latency()
}

// measuringMargin is how far past a limit a measurement must be to count as past it.
const measuringMargin = 5 * time.Millisecond

// PathTooSlow reports whether the real path's round trip already exceeds the game's latency. It is false for a latency of 0.
func (g Game) PathTooSlow(path time.Duration) bool {
	return g.Latency() > 0 && path > g.Latency()+measuringMargin
}

// MostShots returns the most commands that a server takes in one game.
func (g Game) MostShots() int { return g.part().mostShots(g) }
