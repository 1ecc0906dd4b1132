package design

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/textfile"
)

//go:embed presets/*.toml
var presetFiles embed.FS

// Presets names the designs that ship with the program. The first is the default.
func Presets() []string { return []string{"range-study", "queue-study"} }

// Read returns the text of a preset or a file, and the folder that paths in it are relative to.
func Read(source string) (text, dir string, _ error) {
	if preset, err := presetFiles.ReadFile("presets/" + strings.ToLower(source) + ".toml"); err == nil {
		return string(preset), ".", nil
	}
	text, err := textfile.Read(source, sizeLimit)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("no such design; use %s, or the path of a TOML file", prose.List(Presets(), "or"))
	}
	if err != nil {
		return "", "", fmt.Errorf("%s: %w", source, err)
	}
	return text, filepath.Dir(source), nil
}
