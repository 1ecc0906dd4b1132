package configs

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed presets/*.toml
var presetFiles embed.FS

// A Preset is a config that ships with the program.
type Preset struct {
	Name string
	// Description is the comment that opens its file. The first line is a summary.
	Description string

	text string
}

// Presets returns all presets, by name.
func Presets() []Preset {
	// Neither call can fail: the files are embedded by the same pattern.
	paths, _ := fs.Glob(presetFiles, "presets/*.toml")
	var presets []Preset
	for _, file := range paths {
		data, _ := presetFiles.ReadFile(file)
		var description strings.Builder
		for line := range strings.Lines(string(data)) {
			comment, isComment := strings.CutPrefix(line, "#")
			if !isComment {
				break
			}
			description.WriteString(strings.TrimPrefix(comment, " "))
		}
		name := strings.TrimSuffix(path.Base(file), ".toml")
		presets = append(presets, Preset{Name: name, Description: strings.TrimSpace(description.String()), text: string(data)})
	}
	return presets
}

// FindPreset returns the preset of that name, in any letter case.
func FindPreset(name string) (Preset, bool) {
	for _, preset := range Presets() {
		if strings.EqualFold(preset.Name, name) {
			return preset, true
		}
	}
	return Preset{}, false
}
