// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// A File is written beside its destination, and takes its place on Commit.
type File struct {
	*os.File
	destination string
}

// Create starts a file. Follow it with Commit or Discard.
func Create(path string) (*File, error) {
	dir, name := filepath.Split(path)
	// Unlike os.CreateTemp, this leaves the permissions to the user's umask.
	file, err := os.OpenFile(filepath.Join(dir, "."+name+"."+rand.Text()[:8]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	return &File{File: file, destination: path}, nil
}

// Commit puts the file in place. On failure the destination is as it was.
func (f *File) Commit() error {
	err := errors.Join(f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), f.destination)
	}
	if err != nil {
		f.Discard()
	}
	return err
}

// Discard removes the file. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.Close()
	_ = os.Remove(f.Name())
}

// Write replaces the file at path with data.
func Write(path string, data []byte) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		file.Discard()
		return err
	}
	return file.Commit()
}
