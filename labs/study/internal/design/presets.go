package design

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/internal/fileio"
	"saucerhunt/internal/prose"
)

//go:embed presets/*.toml
var presetFiles embed.FS

// Presets names the designs that ship with the program. The first is the default.
func Presets() []string { return []string{"range-study", "queue-study"} }

// formerKeys returns the overrides that make a preset what it was in version 0.1.0, or nil if it is the same.
// A study that began then is known by them, and goes on with the plan in its file. They must change no game.
func formerKeys(source string) []string {
	if !strings.EqualFold(source, "range-study") {
		return nil
	}
	return []string{
		"study.skip_control_questions=false",
		"question.quality.text=How well did the game respond in that trial?", "question.quality.low=Very badly", "question.quality.high=Very well",
		"question.enjoyment.text=How much fun was it?", "question.enjoyment.low=No fun", "question.enjoyment.high=Great fun",
	}
}

// Read returns the text of a preset or a file, and the folder that paths in it are relative to.
func Read(source string) (text, dir string, _ error) {
	if preset, err := presetFiles.ReadFile("presets/" + strings.ToLower(source) + ".toml"); err == nil {
		return string(preset), ".", nil
	}
	text, err := fileio.ReadText(source, sizeLimit)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("no such design; use %s, or the path of a TOML file", prose.List(Presets(), "or"))
	}
	if err != nil {
		return "", "", fmt.Errorf("%s: %w", source, err)
	}
	return text, filepath.Dir(source), nil
}

// IsPresetConsent reports whether a preset has that consent text.
func IsPresetConsent(consent string) bool {
	return slices.ContainsFunc(Presets(), func(name string) bool {
		text, _, _ := Read(name) // it is embedded
		preset, err := configs.Parse(defaultFile(), name, text)
		return err == nil && preset.Study.Consent == consent
	})
}
