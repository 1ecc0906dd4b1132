package netplay

import (
	"encoding/json"
	"errors"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/headless/hunt"
	"saucerhunt/uplink"
)

// A storedGame is a Game in a menu or a log. Fields may be added, and none may change.
type storedGame struct {
	// Config is TOML, a line to each string.
	Config  []string       `json:"config"`
	Lines   []uplink.Line  `json:"lines,omitempty"`
	Learned hunt.Knowledge `json:"learned,omitzero"`
}

// MarshalJSON writes the game with the player's choices. A trace stays on the
// server, so only its median round trip is written, as the latency.
func (g Game) MarshalJSON() ([]byte, error) {
	if n := &g.Network; n.Trace != "" {
		n.Config = n.WithoutReading()
		n.LatencyMS, n.Trace, n.Recording = n.Effective().LatencyMS, "", nil
	}
	return json.Marshal(g.part().stored(g))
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
	config, err := configs.Parse(hunt.DefaultConfig(), "its config", text)
	if err == nil {
		*g, err = NewHunt(config, stored.Learned)
	}
	return err
}
