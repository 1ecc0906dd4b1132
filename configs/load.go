// Package configs loads, overrides, checks and writes TOML configs, and holds
// the presets. It works for any config struct: the keys, their ranges and their
// comments come from the struct's tags.
package configs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"saucerhunt/internal/fileio"
	"saucerhunt/internal/prose"
	"saucerhunt/results/vary"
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
	grid, err := LoadGrid(defaults, source, overrides, nil)
	return grid.Base, err
}

// LoadGrid loads a config as Load does, along with its [sweep] table. A key that is
// overridden is no longer varied. Each variation, of the form KEY=a,b,c or
// KEY=from:to:step, then adds an axis, or takes the place of that key's.
func LoadGrid[C Config](defaults C, source string, overrides, variations []string) (Grid[C], error) {
	opened, err := Open(source)
	if err != nil {
		return Grid[C]{}, err
	}
	return GridOf(defaults, opened, overrides, variations)
}

// A Source is a preset or a file that has been read, for a caller who must look at it to know its defaults.
type Source struct{ name, text, dir string }

// Open reads a preset's name or a file's path, once: the file may be a pipe.
func Open(source string) (Source, error) {
	text, dir, err := read(source)
	if err != nil {
		return Source{}, fmt.Errorf("%s: %w", source, err)
	}
	return Source{source, text, dir}, nil
}

// HasTable reports whether the source has a top-level table of that name.
func (s Source) HasTable(name string) bool { return HasTable(s.text, name) }

// GridOf loads a grid as LoadGrid does, from a source that has been opened.
func GridOf[C Config](defaults C, source Source, overrides, variations []string) (Grid[C], error) {
	return loader[C]{source: source.name, dir: source.dir, overrides: overrides, variations: variations}.parse(Grid[C]{Base: defaults}, source.text)
}

// Parse loads a config as Load does, but from TOML text. The source only names it in
// errors. It reads no files, and so refuses a config that names a trace.
func Parse[C Config](defaults C, source, text string, overrides ...string) (C, error) {
	grid, err := loader[C]{source: source, overrides: overrides}.parse(Grid[C]{Base: defaults}, text)
	return grid.Base, err
}

// ParseRecorded parses a config that was stored along with its traces.
func ParseRecorded[C Config](defaults C, source, text string, recordings Recordings) (Grid[C], error) {
	return loader[C]{source: source}.parse(Grid[C]{Base: defaults, Recordings: recordings}, text)
}

// HasTable reports whether TOML text has a table of that name at its top, which can tell one kind of config from another.
func HasTable(text, name string) bool {
	if len(text) > sizeLimit {
		return false
	}
	document, _, _ := parse(text) // loading reports what is wrong with it
	for key := range document {
		if strings.EqualFold(key, name) {
			return true
		}
	}
	return false
}

type loader[C Config] struct {
	source string
	// dir is where the text's traces are, or "" if none may be read.
	dir                   string
	overrides, variations []string
}

func (l loader[C]) parse(grid Grid[C], text string) (Grid[C], error) {
	var none Grid[C]
	root := reflect.ValueOf(&grid.Base).Elem()
	if len(text) > sizeLimit {
		return none, fmt.Errorf("%s: is larger than the limit of %d KiB", l.source, sizeLimit>>10)
	}
	var err error
	if grid.Axes, err = decode(text, root); err != nil {
		return none, fmt.Errorf("%s: %w", l.source, err)
	}
	if l.dir != "" {
		grid.renameTraces(relativeTo(l.dir))
		if err := readFits(root, relativeTo(l.dir)); err != nil {
			return none, fmt.Errorf("%s: %w", l.source, err)
		}
	}
	uncorrected := grid.Base
	for _, override := range l.overrides {
		key, err := applyOverride(override, root)
		if err != nil {
			return none, fmt.Errorf("%s with --set: %w", l.source, err)
		}
		grid.Axes = slices.DeleteFunc(grid.Axes, func(axis vary.Axis) bool { return axis.Key == key })
	}
	if err := grid.vary(l.variations); err != nil {
		return none, fmt.Errorf("%s with --vary: %w", l.source, err)
	}
	if l.dir != "" {
		if err := cmp.Or(readFits(root, relativeTo(".")), grid.readTraces()); err != nil {
			return none, fmt.Errorf("%s: %w", l.source, err)
		}
	}
	grid.attachTrace(&grid.Base)
	err = grid.Base.Check()
	if err == nil || (l.variations != nil && grid.rebase()) {
		return grid, nil
	}
	grid.attachTrace(&uncorrected)
	if before := uncorrected.Check(); before == nil || before.Error() != err.Error() {
		l.source += " with --set"
	}
	return none, fmt.Errorf("%s: %w", l.source, err)
}

// read prefers a preset to a file of the same name, which ./NAME still reaches.
// It returns the text, and the folder that paths in it are relative to.
func read(source string) (text, dir string, _ error) {
	if preset, ok := FindPreset(source); ok {
		return preset.text, ".", nil
	}
	text, err := fileio.ReadText(source, sizeLimit)
	if !errors.Is(err, fs.ErrNotExist) {
		return text, filepath.Dir(source), err
	}
	var names []string
	for _, preset := range Presets() {
		names = append(names, preset.Name)
	}
	if strings.ContainsAny(source, `./\`) {
		return "", "", fmt.Errorf("no such file; check the path, or use a preset: %s", prose.List(names, "or"))
	}
	return "", "", fmt.Errorf("unknown preset; use %s, or the path of a TOML file", prose.List(names, "or"))
}
