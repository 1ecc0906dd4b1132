package configs

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"saucerhunt/game"
	"saucerhunt/internal/schema"
)

// A GameConfig can say what each of its keys needs in order to have an effect. See game.Config.Needs.
type GameConfig interface {
	Config
	Needs(key string, venue game.Venue) string
}

// unmetNeed returns what a key needs if it has no effect in any of the conditions, and otherwise "".
func unmetNeed[C GameConfig](key string, conditions []C, venue game.Venue) string {
	if slices.ContainsFunc(conditions, func(c C) bool { return c.Needs(key, venue) == "" }) {
		return ""
	}
	return conditions[0].Needs(key, venue)
}

// CheckAxes refuses a key that is varied but can act in no condition, whose results would read as "no effect found".
func CheckAxes[C GameConfig](grid Grid[C], venue game.Venue) error {
	conditions, err := grid.Configs()
	if err != nil {
		return err
	}
	for _, axis := range grid.Axes {
		if need := unmetNeed(axis.Key, conditions, venue); need != "" {
			return schema.Errorf(axis.Key, "is varied, but can have no effect; it needs %s", need)
		}
	}
	return nil
}

// Warnings names the keys that the user has set, and that can act in no condition
// of the grid, which was loaded from those defaults, source and overrides.
func Warnings[C GameConfig](grid Grid[C], venue game.Venue, defaults C, source Source, overrides []string) []string {
	conditions, err := grid.Configs()
	if err != nil {
		return nil // playing them reports that
	}
	var warnings []string
	written := keysWritten(defaults, source)
	for _, s := range settings("", reflect.ValueOf(grid.Base)) {
		overridden := schema.Sets(overrides, s.key)
		if grid.axisFor(s.key) >= 0 || !overridden && !slices.Contains(written, s.key) {
			continue
		}
		switch need := unmetNeed(s.key, conditions, venue); {
		case need == "":
		case overridden:
			warnings = append(warnings, fmt.Sprintf("--set %s does nothing here; it needs %s.", s.key, need))
		case strings.HasPrefix(s.key, "stage."): // a campaign's file is for all of its stages, and for the window too
		case !cameWithPreset(defaults, source, s, venue):
			warnings = append(warnings, fmt.Sprintf("%s does nothing here; it needs %s.", s.key, need))
		}
	}
	return warnings
}

// keysWritten returns the keys to which a user's file gives other values than the
// defaults. It leaves out those that a [[weapon]] or a [[flow]] must have.
func keysWritten[C Config](defaults C, source Source) []string {
	config := defaults
	if _, isPreset := FindPreset(source.name); isPreset {
		return nil
	}
	if _, err := decode(source.text, reflect.ValueOf(&config).Elem()); err != nil {
		return nil // loading reports that
	}
	standard := settings("", reflect.ValueOf(defaults))
	var keys []string
	for _, s := range settings("", reflect.ValueOf(config)) {
		differs := s.field.Optional() && !s.field.Unset()
		if i := indexOfKey(standard, s.key); i >= 0 {
			differs = !s.field.Value.Equal(standard[i].field.Value)
		}
		if differs {
			keys = append(keys, s.key)
		}
	}
	return keys
}

// cameWithPreset reports whether a file's value is a preset's, and not its user's. That is so if it
// has no effect in the preset either, or if the file is the record that a folder keeps of its experiment.
func cameWithPreset[C GameConfig](defaults C, source Source, s setting, venue game.Venue) bool {
	recorded := filepath.Base(source.name) == SavedName && strings.Contains(source.text, "# The experiment: saucerhunt ")
	return slices.ContainsFunc(Presets(), func(preset Preset) bool {
		config, err := Parse(defaults, preset.Name, preset.text)
		return err == nil && string(ValueOf(config, s.key)) == plainValue(s.field.Value) && (recorded || config.Needs(s.key, venue) != "")
	})
}
