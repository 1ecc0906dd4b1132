// Package configs loads, overrides, checks and writes TOML configs, and holds
// the presets. It works for any config struct: the keys, their ranges and their
// comments come from the struct's tags.
package configs

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/textfile"
	"saucerhunt/results"
)

const (
	formatVersion    = 1
	formatVersionKey = "format_version"
	nestingLimit     = 1000
	sizeLimit        = 64 << 10
)

// A Config is a struct whose fields have toml tags, and that can check itself.
type Config interface {
	Check() error
}

// Load reads a preset's name or a file's path over the defaults, applies
// overrides of the form KEY=VALUE in order, and checks the result. An error is
// one line that names the source, the key and the fix.
func Load[C Config](defaults C, source string, overrides ...string) (C, error) {
	grid, err := LoadGrid(defaults, source, overrides...)
	return grid.Base, err
}

// LoadGrid is Load for a config along with its [sweep] table. A key that is overridden is no longer varied.
func LoadGrid[C Config](defaults C, source string, overrides ...string) (Grid[C], error) {
	text, err := read(source)
	if err != nil {
		return Grid[C]{}, fmt.Errorf("%s: %w", source, err)
	}
	return parseGrid(defaults, source, text, overrides)
}

// Parse is Load for TOML that is already in hand. The source only names it in errors.
func Parse[C Config](defaults C, source, text string, overrides ...string) (C, error) {
	grid, err := parseGrid(defaults, source, text, overrides)
	return grid.Base, err
}

func parseGrid[C Config](defaults C, source, text string, overrides []string) (Grid[C], error) {
	var none Grid[C]
	grid := Grid[C]{Base: defaults}
	root := reflect.ValueOf(&grid.Base).Elem()
	if len(text) > sizeLimit {
		return none, fmt.Errorf("%s: is larger than the limit of %d KiB", source, sizeLimit>>10)
	}
	var err error
	if grid.Axes, err = decode(text, root); err != nil {
		return none, fmt.Errorf("%s: %w", source, err)
	}
	uncorrected := grid.Base.Check()
	for _, override := range overrides {
		key, err := applyOverride(override, root)
		if err != nil {
			return none, fmt.Errorf("%s with --set: %w", source, err)
		}
		grid.Axes = slices.DeleteFunc(grid.Axes, func(axis results.Axis) bool { return axis.Key == key })
	}
	if err := grid.Base.Check(); err != nil {
		if uncorrected == nil || uncorrected.Error() != err.Error() {
			source += " with --set"
		}
		return none, fmt.Errorf("%s: %w", source, err)
	}
	return grid, nil
}

// read prefers a preset to a file of the same name, which ./NAME still reaches.
func read(source string) (string, error) {
	if preset, ok := FindPreset(source); ok {
		return preset.text, nil
	}
	text, err := textfile.Read(source, sizeLimit)
	if !errors.Is(err, fs.ErrNotExist) {
		return text, err
	}
	var names []string
	for _, preset := range Presets() {
		names = append(names, preset.Name)
	}
	if strings.ContainsAny(source, `./\`) {
		return "", fmt.Errorf("no such file; check the path, or use a preset: %s", prose.List(names, "or"))
	}
	return "", fmt.Errorf("unknown preset; use %s, or the path of a TOML file", prose.List(names, "or"))
}
