package profile

import (
	"maps"
	"slices"

	"saucerhunt/game"
)

const (
	playedName = "lobby.json"
	keptGames  = 20
)

// Played is one game that was finished on a server.
type Played struct {
	Game         string            `json:"game"`
	Compensation game.Compensation `json:"compensation"`
	// Hidden means that the server keeps the compensation and the round trip from its players.
	Hidden bool `json:"hidden,omitempty"`
	// LatencyMS is the round trip that was asked for. RoundTripMS and PathMS were measured, with and without the server's added delay.
	LatencyMS   float64 `json:"latency_ms"`
	RoundTripMS float64 `json:"round_trip_ms"`
	PathMS      float64 `json:"path_ms"`
	Points      float64 `json:"points"`
	Shots       int     `json:"shots"`
	Hits        int     `json:"hits"`
}

type playedFile struct {
	FormatVersion int `json:"format_version"`
	// Servers holds the latest games on each server, oldest first.
	Servers map[string][]Played `json:"servers"`
}

func (playedFile) check() error { return nil }

// Played returns the latest games on a server, oldest first.
func (s *Store) Played(server string) []Played {
	return latest(s, playedName, s.played).Servers[server]
}

// AddPlayed adds a game, and returns the server's updated list.
func (s *Store) AddPlayed(server string, played Played) []Played {
	servers := map[string][]Played{}
	maps.Copy(servers, latest(s, playedName, s.played).Servers)
	games := append(slices.Clip(servers[server]), played)
	servers[server] = games[max(0, len(games)-keptGames):]
	s.played = playedFile{formatVersion, servers}
	save(s, playedName, s.played)
	return servers[server]
}
