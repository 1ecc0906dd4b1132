// Package profile keeps a player's settings, high scores, progress, lobby results and replays.
// A failure to read or save them gives a warning, and never stops the game.
package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"saucerhunt/internal/fileio"
	"saucerhunt/internal/prose"
	"saucerhunt/replay"
)

const formatVersion = 1

// A Store is one player's files.
type Store struct {
	storage     Storage // nil if nothing is kept
	replayDir   string
	warn        func(string)
	warned      map[string]bool
	newWarnings []string
	// readOnly holds the files that could be neither read nor set aside, and unsaved those whose last save failed.
	readOnly, unsaved map[string]bool
	scores            scoreFile
	played            playedFile
	progress          progressFile
}

// Open uses dir, which it makes on the first save. Replays go to replayDir, or
// to a folder in dir if that is "". With no dir, nothing else is saved. Each
// warning goes to warn once.
func Open(dir, replayDir string, warn func(string)) *Store {
	var storage Storage
	if dir != "" {
		storage = folder(dir)
	}
	if replayDir == "" && dir != "" {
		replayDir = filepath.Join(dir, "replays")
	}
	s := OpenIn(storage, warn)
	s.replayDir = replayDir
	return s
}

// OpenIn is Open for any storage. It keeps no replays.
func OpenIn(storage Storage, warn func(string)) *Store {
	s := &Store{storage: storage, warn: warn, warned: map[string]bool{}, readOnly: map[string]bool{}, unsaved: map[string]bool{}}
	s.scores = latest(s, scoresName, scoreFile{})
	return s
}

// TakeWarnings returns the warnings since it was last called, for the screen.
func (s *Store) TakeWarnings() []string {
	warnings := s.newWarnings
	s.newWarnings = nil
	return warnings
}

// ReplayDir returns where replays go, or "" if nowhere.
func (s *Store) ReplayDir() string { return s.replayDir }

// SaveReplay returns the new file's path, or "" after a warning.
func (s *Store) SaveReplay(r replay.Any, now time.Time) string {
	if s.replayDir == "" {
		return ""
	}
	path := unusedName(filepath.Join(s.replayDir, now.Format("2006-01-02-150405")), ".json", fileio.Exists)
	err := os.MkdirAll(s.replayDir, 0o777)
	if err == nil {
		err = replay.Save(r, path)
	}
	if err != nil {
		s.warnOnce("replays are not being saved in %s: %v", s.replayDir, prose.Cause(err))
		return ""
	}
	return path
}

type validated interface{ check() error }

// load returns a file's contents over the defaults. If it cannot be used, it returns the defaults and false.
func load[File validated](s *Store, name string, defaults File) (_ File, found bool) {
	if s.storage == nil {
		return defaults, false
	}
	file := defaults
	text, err := s.storage.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return defaults, false
	}
	if err == nil {
		err = fileio.DecodeJSON(text, formatVersion, &file)
	}
	if err == nil {
		err = file.check()
	}
	if err == nil {
		return file, true
	}
	aside := unusedName(name+".damaged", "", func(name string) bool {
		_, err := s.storage.Read(name)
		return !errors.Is(err, fs.ErrNotExist)
	})
	if errors.Is(err, fileio.ErrNewer) || errors.Is(err, fs.ErrPermission) || s.storage.Rename(name, aside) != nil {
		s.readOnly[name] = true
		s.warnOnce("%s: %v. It is left as it is, and changes will not be saved", s.storage.Place(name), err)
	} else {
		s.warnOnce("%s: %v. It is set aside as %s", s.storage.Place(name), err, aside)
	}
	return defaults, false
}

// latest reloads a file, which another window may have changed. It returns ours if the file is missing, or if our last save failed.
func latest[File validated](s *Store, name string, ours File) File {
	var empty File
	if saved, found := load(s, name, empty); found && !s.unsaved[name] {
		return saved
	}
	return ours
}

func save[File validated](s *Store, name string, file File) {
	s.unsaved[name] = true
	if s.storage == nil || s.readOnly[name] {
		return
	}
	contents, err := fileio.EncodeJSON(file)
	if err == nil {
		err = s.storage.Write(name, contents)
	}
	if err != nil {
		s.warnOnce("settings and scores are not being saved in %s: %v", s.storage.Place(""), prose.Cause(err))
		return
	}
	s.unsaved[name] = false
}

func (s *Store) warnOnce(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !s.warned[message] {
		s.warned[message] = true
		s.newWarnings = append(s.newWarnings, message)
		s.warn(message)
	}
}
