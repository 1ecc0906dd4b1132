package profile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink/link"
)

const settingsName = "settings.json"

// MaxVolume is the loudest Settings.Volume. 0 is silent.
const MaxVolume = 10

// Settings is what the player has chosen.
type Settings struct {
	// Network is nil until the player picks one.
	Network         *Network `json:"network"`
	Volume          int      `json:"volume"`
	FullScreen      bool     `json:"full_screen"`
	ReducedFlashing bool     `json:"reduced_flashing"`
	NoMusic         bool     `json:"no_music,omitempty"`
	SeenHowToPlay   bool     `json:"seen_how_to_play"`
	// Keys holds the bindings that the player has changed, by action.
	Keys map[string]string `json:"keys"`
}

// A Network is the part of a game.NetworkConfig that the settings can change.
type Network struct {
	LatencyMS float64         `json:"latency_ms"`
	GapMS     float64         `json:"gap_ms"`
	Policy    game.PolicyName `json:"policy"`
	// Link is empty unless the network is a typical link. LatencyMS is then 0.
	Link link.Name `json:"link,omitempty"`
}

// NetworkOf returns the part of a network that is stored.
func NetworkOf(config game.NetworkConfig) Network {
	if !config.Link.Typical() {
		return Network{LatencyMS: config.LatencyMS, GapMS: config.GapMS, Policy: config.Policy}
	}
	return Network{GapMS: config.GapMS, Policy: config.Policy, Link: config.Link}
}

// ApplyTo returns a network with this part in place of its own.
func (n Network) ApplyTo(config game.NetworkConfig) game.NetworkConfig {
	config.LatencyMS = n.LatencyMS
	config.GapMS = n.GapMS
	config.Policy = n.Policy
	config.Link = cmp.Or(n.Link, link.Custom)
	return config
}

type settingsFile struct {
	FormatVersion int `json:"format_version"`
	Settings
}

func (f settingsFile) check() error {
	if f.Volume < 0 || f.Volume > MaxVolume {
		return fmt.Errorf("volume: %d is not from 0 to %d", f.Volume, MaxVolume)
	}
	for _, key := range f.Keys {
		if key == "" {
			return errors.New("keys: one has no name")
		}
	}
	if f.Network == nil {
		return nil
	}
	f.Network.Policy = game.PolicyName(strings.ToLower(strings.TrimSpace(string(f.Network.Policy))))
	return cmp.Or(schema.Check("network", f.Network.ApplyTo(game.NetworkConfig{})), hunt.CheckPolicy(f.Network.Policy))
}

// Settings returns the saved settings, or the defaults.
func (s *Store) Settings() Settings {
	file, _ := load(s, settingsName, settingsFile{Settings: Settings{Volume: 6}})
	return file.Settings
}

// SaveSettings replaces the saved settings.
func (s *Store) SaveSettings(settings Settings) {
	s.Settings() // so that a file damaged since the start is set aside too
	save(s, settingsName, settingsFile{formatVersion, settings})
}
