package server

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"saucerhunt/internal/fileio"
)

const journalSuffix, logSuffix = ".jsonl", ".json"

// A logFile is one game's file. It is NAME.jsonl while it grows, and NAME.json once it is whole.
// It changes only by appending and renaming, so a program that dies at any point leaves one file that opens.
type logFile struct {
	// stem is the path wanted, without a suffix. A number is added if it is taken.
	stem string
	// name is the path that it has, without a suffix, or "" until the file exists.
	name string
	// unwritten is what the disk has not yet taken.
	unwritten []byte
}

// flush appends what is unwritten. After a failure, the next call carries on from the same byte.
func (f *logFile) flush() error {
	if f.name == "" {
		err := f.create(f.unwritten)
		if err == nil {
			f.unwritten = nil
		}
		return err
	}
	// Hundreds of files held open would use up the descriptors that the sockets need.
	file, err := os.OpenFile(f.name+journalSuffix, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	n, err := file.Write(f.unwritten)
	f.unwritten = f.unwritten[n:]
	return errors.Join(err, file.Close())
}

// create claims both suffixes of a name that no other game has, on this server or another.
func (f *logFile) create(text []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.stem), 0o777); err != nil {
		return err
	}
	for name, n := f.stem, 2; ; name, n = fmt.Sprintf("%s-%d", f.stem, n), n+1 {
		// Without hard links, WriteNew cannot tell.
		if fileio.Exists(name + journalSuffix) {
			continue
		}
		if err := fileio.WriteNew(name+journalSuffix, text); errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return err
		}
		// This comes second, since another server may just have renamed its journal.
		if !fileio.Exists(name + logSuffix) {
			f.name = name
			return nil
		}
		if err := os.Remove(name + journalSuffix); err != nil {
			return err
		}
	}
}

// finish puts the whole log in the journal's place. It returns the file's path, or "" if there
// is none, and an error unless the file holds the whole game.
func (f *logFile) finish(log Log) (string, error) {
	appended := f.flush() == nil
	err := f.replace(log)
	switch {
	case f.name == "" || !fileio.Exists(f.name+journalSuffix):
		return "", err
	case err == nil && os.Rename(f.name+journalSuffix, f.name+logSuffix) == nil:
		return f.name + logSuffix, nil
	case err == nil || appended:
		// A disk with no room for a second copy may have taken every entry.
		return f.name + journalSuffix, nil
	default:
		return f.name + journalSuffix, err
	}
}

func (f *logFile) replace(log Log) error {
	text, err := log.Encode()
	if err != nil {
		return err
	}
	if f.name == "" || !fileio.Exists(f.name+journalSuffix) {
		f.name = ""
		return f.create(text)
	}
	return fileio.Write(f.name+journalSuffix, text)
}
