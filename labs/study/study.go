// Package study runs user studies of both games: from a design in TOML, to a web
// site for the participants, to the analysis. The data is one SQLite file.
package study

import (
	"context"
	"errors"
	"fmt"

	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results/present"
)

// A Design is a study's conditions, questions and order, checked and ready to play.
type Design struct{ design design.Design }

// Presets names the designs that ship with the program. The first is the default.
func Presets() []string { return design.Presets() }

// Text returns a preset, or a design's file, as it is written.
func Text(source string) (string, error) {
	text, _, err := design.Read(source)
	return text, err
}

// Load reads a preset's name or a file's path. An override, KEY=VALUE, is of the design's own key or else of the
// game's, which it sets for every trial. An error is one line that names the source, the key and the fix.
func Load(ctx context.Context, source string, overrides ...string) (Design, error) {
	d, err := design.Load(ctx, source, overrides)
	return Design{d}, err
}

// String gives the study's title, its number of trials and how long it takes.
func (d Design) String() string {
	return fmt.Sprintf("%q, of %s and about %s a person", d.design.Study.Title,
		present.Counted(d.design.Trials(), "trial"), present.Counted(d.design.Minutes(), "minute"))
}

// Warnings returns the cautions about its games.
func (d Design) Warnings() []string { return d.design.Warnings() }

// HasPresetConsent reports whether its consent text is still that of a preset.
func (d Design) HasPresetConsent() bool { return design.IsPresetConsent(d.design.Study.Consent) }

// A FileError means that a study's file cannot be used as asked: it is missing, of another kind, or of another design.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// fileError wraps err in a FileError, unless the disk is at fault.
func fileError(path string, err error) error {
	if errors.Is(err, store.ErrDisk) {
		return fmt.Errorf("%s: %w", path, err)
	}
	return &FileError{path, err}
}
