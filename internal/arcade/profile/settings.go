package profile

import (
	"errors"
	"fmt"
	"strings"

	"saucerhunt/game"
	"saucerhunt/internal/schema"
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
	SeenHowToPlay   bool     `json:"seen_how_to_play"`
	// Keys holds the bindings that the player has changed, by action.
	Keys map[string]string `json:"keys"`
}

// A Network is a game.NetworkConfig as it is stored.
type Network struct {
	LatencyMS float64         `json:"latency_ms"`
	GapMS     float64         `json:"gap_ms"`
	Policy    game.PolicyName `json:"policy"`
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
	return schema.Check("network", game.NetworkConfig(*f.Network))
}

// Settings returns the saved settings, or the defaults.
func (s *Store) Settings() Settings {
	return load(s, settingsName, settingsFile{Settings: Settings{Volume: 6}}).Settings
}

// SaveSettings replaces the saved settings.
func (s *Store) SaveSettings(settings Settings) {
	s.Settings() // so that a file damaged since the start is set aside too
	save(s, settingsName, settingsFile{formatVersion, settings})
}
