package fileio

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A file under way is named .NAME.TAG.tmp.
const tagLength, suffix = 8, ".tmp"

// An AtomicFile is written beside its destination, and takes its place on Commit.
type AtomicFile struct {
	*os.File
	destination string
	finished    bool
}

// Permissions of a new file, of which the user's umask may take some away.
const (
	Shared  fs.FileMode = 0o666
	Private fs.FileMode = 0o600
)

// Create starts a Shared file. Follow it with Commit or Discard.
func Create(path string) (*AtomicFile, error) { return CreateWith(path, Shared) }

// CreateWith starts a file that has those permissions from its first byte.
func CreateWith(path string, permissions fs.FileMode) (*AtomicFile, error) {
	dir, name := filepath.Split(path)
	file, err := os.OpenFile(filepath.Join(dir, "."+name+"."+rand.Text()[:tagLength]+suffix), os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return nil, err
	}
	return &AtomicFile{File: file, destination: path}, nil
}

// Finish puts the contents on the disk and closes the file, so that Commit needs no more room.
func (f *AtomicFile) Finish() error {
	if f.finished {
		return nil
	}
	err := cmp.Or(f.Sync(), f.Close())
	f.finished = err == nil
	return err
}

// Commit puts the file in place. On failure the destination is as it was.
func (f *AtomicFile) Commit() error { return f.commit(os.Rename) }

func (f *AtomicFile) commit(move func(from, to string) error) error {
	defer f.Discard()
	if err := f.Finish(); err != nil {
		return err
	}
	return move(f.Name(), f.destination)
}

// Discard removes the file. After Commit it does nothing.
func (f *AtomicFile) Discard() {
	_ = f.Close()
	_ = os.Remove(f.Name())
}

// Write replaces the file at path with data.
func Write(path string, data []byte) error { return write(path, data, os.Rename) }

// WriteNew writes a whole file, but fails with fs.ErrExist rather than replace a file.
// On a file system without hard links it cannot tell, and replaces.
func WriteNew(path string, data []byte) error {
	return write(path, data, func(from, to string) error {
		if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		return os.Rename(from, to)
	})
}

func write(path string, data []byte, move func(from, to string) error) error {
	// Another program that writes the same path may take our file for a stray.
	for attemptsLeft := 10; ; attemptsLeft-- {
		file, err := Create(path)
		if err != nil {
			return err
		}
		if _, err := file.Write(data); err != nil {
			file.Discard()
			return err
		}
		if err := file.commit(move); attemptsLeft == 0 || !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
}

// RemoveStrays removes from a folder what killed programs left of their attempts to write the names that are chosen.
func RemoveStrays(dir string, chosen func(name string) bool) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if name, isStray := destinationOf(entry.Name()); isStray && chosen(name) {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// destinationOf returns the name that a file under way was to get.
func destinationOf(temporary string) (name string, isTemporary bool) {
	const tagLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567" // those of rand.Text
	rest, hidden := strings.CutPrefix(temporary, ".")
	rest, suffixed := strings.CutSuffix(rest, suffix)
	tag := strings.TrimPrefix(filepath.Ext(rest), ".")
	name, tagged := strings.CutSuffix(rest, "."+tag)
	return name, hidden && suffixed && tagged && len(tag) == tagLength && strings.Trim(tag, tagLetters) == ""
}

// Exists reports whether a path is taken, even by a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
