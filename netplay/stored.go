package netplay

import (
	"encoding/json"
	"errors"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/uplink"
)

// A storedGame is a Game in a menu or a log. Fields may be added, and none may change.
type storedGame struct {
	// Config is TOML, a line to each string.
	Config  []string           `json:"config"`
	Lines   []uplink.Line      `json:"lines,omitempty"`
	Learned headless.Knowledge `json:"learned,omitzero"`
}

// MarshalJSON writes the game as it was chosen. A trace is the server's own
// business, so only its median round trip is written, as the latency.
func (g Game) MarshalJSON() ([]byte, error) {
	network := g.Network
	if network.Trace != "" {
		network.LatencyMS, network.Trace, network.Recording = network.Effective().LatencyMS, "", nil
	}
	if g.Range != nil {
		config := g.Range.Config
		config.Network, config.Netplay = network, g.Netplay
		return json.Marshal(storedGame{Config: configs.Lines(config)})
	}
	config := g.Hunt.Config
	config.Network, config.Netplay = network, g.Netplay
	learned := g.Hunt.Knowledge
	learned.Lines = nil
	return json.Marshal(storedGame{Config: configs.Lines(config), Lines: g.Hunt.Knowledge.Lines, Learned: learned})
}

// UnmarshalJSON reads and checks what MarshalJSON wrote.
func (g *Game) UnmarshalJSON(data []byte) error {
	var stored storedGame
	if err := json.Unmarshal(data, &stored); err != nil {
		return errors.New("its settings are damaged")
	}
	text := strings.Join(stored.Config, "\n")
	if configs.HasTable(text, RangeTable) {
		config, err := configs.Parse(DefaultRangeConfig(), "its config", text)
		if err == nil {
			*g, err = NewRange(config)
		}
		return err
	}
	stored.Learned.Lines = stored.Lines
	config, err := configs.Parse(headless.DefaultConfig(), "its config", text)
	if err == nil {
		*g, err = NewHunt(config, stored.Learned)
	}
	return err
}

// withLatency returns the network with one round trip, in place of whatever gave it its own.
func withLatency(network game.NetworkConfig, ms float64) game.NetworkConfig {
	effective := network.Effective()
	network.LatencyMS, network.JitterMS, network.Loss, network.Link = ms, effective.JitterMS, effective.Loss, game.CustomLink
	if network.Spacing() == 0 {
		network.Trace, network.Recording = "", nil
	}
	return network
}
