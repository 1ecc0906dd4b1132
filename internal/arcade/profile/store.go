// Package profile keeps a player's settings, high scores and replays in a
// folder. Trouble with that folder costs a warning, and never the game.
package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/stored"
	"saucerhunt/internal/textfile"
	"saucerhunt/replay"
)

const (
	formatVersion = 1
	sizeLimit     = 16 << 20
)

// A Store is one player's folder.
type Store struct {
	dir, replayDir string
	warn           func(string)
	warned         map[string]bool
	// untouchable holds the files that could be neither read nor set aside.
	untouchable map[string]bool
	scores      scoreFile
	unsaved     bool // scores holds rounds that the file lacks
}

// Open uses dir, which it makes on the first save. Replays go to replayDir, or
// to a folder in dir if that is "". With no dir, nothing else is saved. Each
// warning goes to warn once.
func Open(dir, replayDir string, warn func(string)) *Store {
	if replayDir == "" && dir != "" {
		replayDir = filepath.Join(dir, "replays")
	}
	s := &Store{dir: dir, replayDir: replayDir, warn: warn, warned: map[string]bool{}, untouchable: map[string]bool{}}
	s.scores = load(s, scoresName, scoreFile{})
	return s
}

// ReplayDir returns where replays go, or "" if nowhere.
func (s *Store) ReplayDir() string { return s.replayDir }

// SaveReplay returns the new file's path, or "" after a warning.
func (s *Store) SaveReplay(r replay.Replay, now time.Time) string {
	if s.replayDir == "" {
		return ""
	}
	path := unusedPath(filepath.Join(s.replayDir, now.Format("2006-01-02-150405")), ".json")
	err := os.MkdirAll(s.replayDir, 0o777)
	if err == nil {
		err = r.Save(path)
	}
	if err != nil {
		s.warnOnce("replays are not being saved in %s: %v", s.replayDir, prose.Cause(err))
		return ""
	}
	return path
}

type checked interface{ check() error }

// load returns a file's contents over the fallback, or the fallback if it cannot be used.
func load[File checked](s *Store, name string, fallback File) File {
	if s.dir == "" {
		return fallback
	}
	path, file := filepath.Join(s.dir, name), fallback
	if _, err := os.Stat(path); err != nil {
		return fallback // there is none to protect, and a save will tell if the folder is at fault
	}
	text, err := textfile.Read(path, sizeLimit)
	if err == nil {
		err = stored.Decode(text, formatVersion, &file)
	}
	if err == nil {
		err = file.check()
	}
	if err == nil {
		return file
	}
	aside := unusedPath(path+".damaged", "")
	if errors.Is(err, stored.ErrNewer) || errors.Is(err, fs.ErrPermission) || os.Rename(path, aside) != nil {
		s.untouchable[name] = true
		s.warnOnce("%s: %v. It is left as it is, and changes will not be saved", path, err)
	} else {
		s.warnOnce("%s: %v. It is set aside as %s", path, err, filepath.Base(aside))
	}
	return fallback
}

// save reports whether it wrote the file.
func save[File checked](s *Store, name string, file File) bool {
	if s.dir == "" || s.untouchable[name] {
		return false
	}
	err := os.MkdirAll(s.dir, 0o777)
	if err == nil {
		err = stored.Write(filepath.Join(s.dir, name), file)
	}
	if err != nil {
		s.warnOnce("settings and scores are not being saved in %s: %v", s.dir, prose.Cause(err))
	}
	return err == nil
}

func unusedPath(stem, extension string) string {
	path := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

func (s *Store) warnOnce(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !s.warned[message] {
		s.warned[message] = true
		s.warn(message)
	}
}
