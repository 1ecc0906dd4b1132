package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/fileio"
)

// The marker files, which say which experiment owns a folder.
const (
	ExperimentName = "experiment.txt"
	// SumsName is the marker of a sweep's folder.
	SumsName = "sums.json"
)

const (
	versionKey      = "format_version = "
	versionLine     = versionKey + "1"
	revisionKey     = "rules_revision = "
	markerSizeLimit = 16 << 20
)

// An Experiment is what a folder's marker records.
type Experiment struct {
	// Facts are lines of text that tell it from every other.
	Facts []string
	// Revision is the revision of its games' rules. It is 0 if it plays none.
	Revision int
}

// An OtherExperimentError is the refusal of a folder whose marker has other facts.
type OtherExperimentError struct{ Facts []string }

func (*OtherExperimentError) Error() string {
	return "its " + ExperimentName + " names another experiment"
}

// An OtherRevisionError is the refusal of a folder whose games were played under other rules.
type OtherRevisionError struct{ Has, Wants int }

func (e *OtherRevisionError) Error() string {
	return fmt.Sprintf("its games were played under revision %d of the rules, and not %d", e.Has, e.Wants)
}

// Has reports whether the folder holds anything under the name.
func (f *Folder) Has(name string) bool { return fileio.Exists(filepath.Join(f.Dir, name)) }

// Vacant returns an error if the folder holds anything under one of the names.
func (f *Folder) Vacant(names ...string) error {
	if i := slices.IndexFunc(names, f.Has); i >= 0 {
		return fmt.Errorf("its %s is not from this experiment", names[i])
	}
	return nil
}

// Unclaimed returns an error if the folder holds a marker, or anything under one of the names.
func (f *Folder) Unclaimed(names ...string) error {
	return f.Vacant(append(slices.Clip(names), ExperimentName, SumsName)...)
}

// Claim returns an error unless the experiment may write its results under the names:
// either they are vacant, or the folder's marker is this experiment's.
func (f *Folder) Claim(e Experiment, names ...string) error {
	path := filepath.Join(f.Dir, ExperimentName)
	earlier, err := readMarker(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.newMarker = e.encode()
		return f.Unclaimed(names...)
	case err != nil:
		return fmt.Errorf("its %s %w", ExperimentName, err)
	case !slices.Equal(earlier.Facts, e.Facts):
		return &OtherExperimentError{earlier.Facts}
	case e.Revision == 0 || earlier.Revision == e.Revision:
		return nil
	case f.Vacant(names...) != nil:
		return &OtherRevisionError{earlier.Revision, e.Revision}
	}
	// It was stopped before it had any games.
	f.newMarker = e.encode()
	return os.Remove(path)
}

// Adopt claims a folder that has no marker, but that the caller knows to hold this experiment under revision 1.
func (f *Folder) Adopt(e Experiment, names ...string) error {
	if e.Revision > 1 && f.Vacant(names...) != nil {
		return &OtherRevisionError{1, e.Revision}
	}
	f.newMarker = e.encode()
	return f.Unclaimed()
}

// Create starts a file for File.Written.
func (f *Folder) Create(name string) (*fileio.AtomicFile, error) {
	if f.full != nil {
		return nil, f.full
	}
	_ = fileio.RemoveStrays(f.Dir, func(stray string) bool { return stray == name }) // a killed program's may be what fills the disk
	file, err := fileio.Create(filepath.Join(f.Dir, name))
	return file, Failure(name, err)
}

// Save calls write, which must write all of its files or none. The marker
// goes first, so that whatever a crash leaves is known as this experiment's.
func (f *Folder) Save(write func(dir string) error) error {
	if f.full != nil {
		return f.full
	}
	if f.newMarker == nil {
		return write(f.Dir)
	}
	if err := f.Unclaimed(); err != nil {
		return err
	}
	path := filepath.Join(f.Dir, ExperimentName)
	if err := fileio.WriteNew(path, f.newMarker); err != nil {
		return Failure(ExperimentName, err)
	}
	if err := write(f.Dir); err != nil {
		_ = os.Remove(path) // at worst the folder stays claimed
		return err
	}
	f.newMarker = nil
	return nil
}

func (e Experiment) encode() []byte {
	lines := []string{versionLine}
	if e.Revision > 0 {
		lines = append(lines, revisionKey+strconv.Itoa(e.Revision))
	}
	return []byte(strings.Join(append(lines, e.Facts...), "\n") + "\n")
}

func readMarker(path string) (Experiment, error) {
	text, err := fileio.ReadText(path, markerSizeLimit)
	if err != nil {
		return Experiment{}, err
	}
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	switch {
	case len(lines) == 0 || !strings.HasPrefix(lines[0], versionKey):
		return Experiment{}, errors.New("is not from this experiment")
	case lines[0] != versionLine:
		return Experiment{}, fmt.Errorf("has a format that this program does not read; %w", fileio.ErrNewer)
	}
	e := Experiment{Facts: lines[1:], Revision: 1}
	if len(lines) > 1 && strings.HasPrefix(lines[1], revisionKey) {
		if e.Revision, err = strconv.Atoi(strings.TrimPrefix(lines[1], revisionKey)); err != nil || e.Revision < 1 {
			return Experiment{}, errors.New("is damaged: its rules_revision is no revision")
		}
		e.Facts = lines[2:]
	}
	return e, nil
}
