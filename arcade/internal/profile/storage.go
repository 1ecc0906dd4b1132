package profile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"saucerhunt/internal/fileio"
)

// A Storage holds a player's files by their names: in a folder, or in a browser.
type Storage interface {
	// Read returns fs.ErrNotExist if the file is missing or the storage cannot be reached.
	Read(name string) (string, error)
	// Write replaces a file, whole or not at all.
	Write(name string, contents []byte) error
	Rename(from, to string) error
	// Place says where a file is, for a warning. With no name it says where they all are.
	Place(name string) string
}

type folder string

func (f folder) Place(name string) string     { return filepath.Join(string(f), name) }
func (f folder) Rename(from, to string) error { return os.Rename(f.Place(from), f.Place(to)) }

func (f folder) Read(name string) (string, error) {
	const sizeLimit = 16 << 20
	if _, err := os.Stat(f.Place(name)); err != nil {
		return "", fs.ErrNotExist // the next save reports a faulty folder
	}
	return fileio.ReadText(f.Place(name), sizeLimit)
}

func (f folder) Write(name string, contents []byte) error {
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return err
	}
	return fileio.Write(f.Place(name), contents)
}

// unusedName adds a number to the stem for as long as the name is taken.
func unusedName(stem, extension string, taken func(name string) bool) string {
	name := stem + extension
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return name
}
