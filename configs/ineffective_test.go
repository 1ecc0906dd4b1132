package configs

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
)

// otherValues gives each key that holds a number or a truth some values far from the usual.
func otherValues(s setting) []string {
	switch {
	case s.field.Choices() != nil:
		return s.field.Choices()
	case s.field.Value.Kind() == reflect.Bool:
		return []string{"true", "false"}
	case s.field.Value.Kind() == reflect.String:
		return nil
	}
	return []string{"0", "0.3", "1", "3", "20", "400", "50"}
}

// Every key either changes the games, or says what it needs. So a new key cannot be taken in silence.
func TestAKeyActsUnlessItSaysWhatItNeeds(t *testing.T) {
	if testing.Short() {
		t.Skip("plays every key")
	}
	// These can act here, but need not in a few games: that takes a streak, say, or two lines that are near.
	byChance := []string{"calibration.", "longest_wait_ms", ".rank", "max_multiplier", "quick_exit", "repeats", "same_tick_order"}
	short := []string{"game.duration_s=20", "calibration.delays=3"}
	for _, base := range [][]string{
		{"salvo"},
		{"salvo", "network.link=4g", "network.policy=batch", "player.model=human", "saucer.speed_variation=0"},
		{"arcade", "network.policy=priority", "player.model=ideal", "network.burst_loss=0.2", "network.bitrate_kbps=2"},
	} {
		load := func(more ...string) (hunt.Config, error) {
			return Load(hunt.DefaultConfig(), base[0], slices.Concat(base[1:], short, more)...)
		}
		play := func(config hunt.Config) string {
			run := testkit.Must(headless.Run(t.Context(), config, headless.Options{Games: 6, Workers: 1}))
			return string(testkit.Must(json.Marshal(run.Weapons)))
		}
		config := testkit.Must(load())
		usual := play(config)
		for _, s := range settings("", reflect.ValueOf(config)) {
			acts, allInert := false, config.Needs(s.key, game.Venue{}) != ""
			for _, value := range otherValues(s) {
				if acts {
					break
				}
				other, err := load(s.key + "=" + value)
				if err != nil || s.key == "game.duration_s" && other.Game.DurationS > 20 || other.Network.Policy == game.Tuned {
					continue
				}
				inert := config.Needs(s.key, game.Venue{}) != "" && other.Needs(s.key, game.Venue{}) != ""
				if acts, allInert = play(other) != usual, allInert && inert; acts && inert {
					t.Errorf("%v: %s=%s changes the games, but is said to need %s", base, s.key, value, other.Needs(s.key, game.Venue{}))
				}
			}
			exempt := otherValues(s) == nil || slices.ContainsFunc(byChance, func(part string) bool { return strings.Contains(s.key, part) })
			if !acts && !allInert && !exempt {
				t.Errorf("%v: %s does nothing, and does not say so", base, s.key)
			}
		}
	}
}

func TestOnlyTheUsersOwnKeysAreWarnedOf(t *testing.T) {
	warnings := func(source string, overrides ...string) string {
		opened := testkit.Must(Open(source))
		grid := testkit.Must(GridOf(hunt.DefaultConfig(), opened, overrides, nil))
		return fmt.Sprint(Warnings(grid, game.Venue{}, hunt.DefaultConfig(), opened, overrides))
	}
	copyOf := func(preset string, overrides ...string) string {
		path := filepath.Join(t.TempDir(), "mine.toml")
		if err := os.WriteFile(path, Encode(testkit.Must(Load(hunt.DefaultConfig(), preset, overrides...)), ""), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for _, preset := range []string{"paper", "salvo", "crowded", "impact", "arcade"} {
		if got := warnings(preset, "network.link=4g") + warnings(copyOf(preset)); got != "[][]" {
			t.Errorf("%s gave %s", preset, got)
		}
	}
	for got, want := range map[string]string{
		warnings("paper", "Player.Reaction_MS=100"):                               "[--set player.reaction_ms does nothing here; it needs player.model human.]",
		warnings(copyOf("paper", "network.link=4g", "network.latency_ms=500")):    "[network.latency_ms does nothing here; it needs no network.link, which replaces it.]",
		warnings(copyOf("paper", "network.burst_ms=50"), "network.burst_loss=.1"): "[]",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
