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

	"saucerhunt/internal/fileio"
)

// A File is a slash-separated name within a folder, and a way to make its contents.
type File struct {
	Name string
	Make func() ([]byte, error)
	// Written takes the place of Make for a file that is too large to hold in memory.
	Written *fileio.AtomicFile
}

// Holding returns a file whose contents are made already.
func Holding(name string, data []byte) File {
	return File{Name: name, Make: func() ([]byte, error) { return data, nil }}
}

// A Batch is files that are saved together.
type Batch struct {
	Files []File
	// Earlier names files that an earlier save may have written. Those that are not among Files are removed.
	Earlier []string
	// Private keeps the files and their folders from all but their owner.
	Private bool
}

// Write saves the files as one batch.
func Write(dir string, files ...File) error { return Batch{Files: files}.Write(dir) }

// Write makes the files on all cores. Only when all are on the disk does it remove the earlier ones, and put
// these in place, in order. So a failure, such as a full disk, leaves the folder's files as they were.
func (b Batch) Write(dir string) error {
	files := b.Files
	var made madeDirs
	pending := make([]*fileio.AtomicFile, len(files))
	defer func() {
		for _, file := range pending {
			if file != nil {
				file.Discard()
			}
		}
		made.removeEmpty()
	}()
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i], pending[i] = filepath.Join(dir, filepath.FromSlash(file.Name)), file.Written
		if err := made.make(filepath.Dir(paths[i])); err != nil {
			return err
		}
	}
	permissions := fileio.Shared
	if b.Private {
		permissions = fileio.Private
		b.restrict(dir)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() (err error) {
			pending[i], err = file.prepare(paths[i], permissions)
			return Failure(file.Name, err)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := b.removeStale(dir); err != nil {
		return err
	}
	for i, file := range pending {
		if file != nil {
			if err := file.Commit(); err != nil {
				return Failure(files[i].Name, err)
			}
		}
	}
	b.tidy(dir)
	return nil
}

// prepare writes the file beside its path. It returns nil if the path has those contents already, and no wider permissions.
func (f File) prepare(path string, permissions fs.FileMode) (*fileio.AtomicFile, error) {
	earlier, err := os.Stat(path)
	exists := err == nil
	if exists && earlier.IsDir() {
		return f.Written, errors.New("a folder is in its place")
	}
	if f.Written != nil {
		return f.Written, f.Written.Finish()
	}
	data, err := f.Make()
	if err != nil {
		return nil, err
	}
	if exists && earlier.Size() == int64(len(data)) && earlier.Mode().Perm()&^permissions == 0 {
		if contents, err := os.ReadFile(path); err == nil && bytes.Equal(contents, data) {
			return nil, nil
		}
	}
	file, err := fileio.CreateWith(path, permissions)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(data); err != nil {
		return file, err
	}
	return file, file.Finish()
}

// Failure names a file in an error, in place of the temporary one that was being written. It passes nil on.
func Failure(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// madeDirs are the folders that were made for some files, the outermost first.
type madeDirs []string

func (m *madeDirs) make(dir string) error {
	var missing []string
	for path := filepath.Clean(dir); path != filepath.Dir(path) && !fileio.Exists(path); path = filepath.Dir(path) {
		missing = slices.Insert(missing, 0, path)
	}
	*m = append(*m, missing...)
	return os.MkdirAll(dir, 0o777)
}

func (m madeDirs) removeEmpty() {
	for _, dir := range slices.Backward(m) {
		_ = os.Remove(dir) // which fails if it holds anything
	}
}
