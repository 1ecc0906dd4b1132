// Package outdir writes an experiment's files into a folder, and never over another's.
package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"saucerhunt/internal/atomicfile"
)

// A File is a slash-separated name within a folder, and a way to make its contents.
type File struct {
	Name string
	Make func() ([]byte, error)
}

// Holding returns a file whose contents are made already.
func Holding(name string, data []byte) File {
	return File{name, func() ([]byte, error) { return data, nil }}
}

// The markers by which an experiment claims a folder before it has results.
const (
	experimentName = "experiment.txt"
	// SumsName is a sweep's.
	SumsName = "sums.json"
)

// Unclaimed is Vacant, and also refuses a folder that has a marker.
func Unclaimed(dir string, names ...string) error {
	return Vacant(dir, append(slices.Clip(names), experimentName, SumsName)...)
}

// Vacant returns an error if the folder holds anything under one of the names.
func Vacant(dir string, names ...string) error {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("its %s is not from this experiment", name)
		}
	}
	return nil
}

// Claim makes the folder if need be, and writes a marker file that identifies
// the experiment. If the marker is there already, it returns that one's contents
// instead. Without a marker, the other names must be vacant. Of two programs
// that claim a folder at once, one finds the other's marker.
func Claim(dir, marker string, contents []byte, names ...string) ([]byte, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	path, occupied := filepath.Join(dir, marker), Unclaimed(dir, names...)
	earlier, err := os.ReadFile(path)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return earlier, err
	case occupied != nil:
		return nil, occupied
	}
	if err := atomicfile.WriteNew(path, contents); !errors.Is(err, fs.ErrExist) {
		return contents, err
	}
	return os.ReadFile(path)
}

// ClaimFor is Claim for an experiment that one line of text identifies.
func ClaimFor(dir, experiment string, names ...string) error {
	contents := []byte("format_version = 1\n" + experiment + "\n")
	found, err := Claim(dir, experimentName, contents, names...)
	if err == nil && !bytes.Equal(found, contents) {
		return fmt.Errorf("its %s names another experiment", experimentName)
	}
	return err
}

// Write makes the files on all cores, and puts each in place whole.
func Write(dir string, files ...File) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		group.Go(func() error {
			path := filepath.Join(dir, filepath.FromSlash(file.Name))
			data, err := file.Make()
			if err == nil {
				err = os.MkdirAll(filepath.Dir(path), 0o777)
			}
			if err == nil {
				err = atomicfile.Write(path, data)
			}
			if err == nil {
				atomicfile.RemoveStrays(path)
			}
			return err
		})
	}
	return group.Wait()
}
