package server

import (
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/referee"
)

// mostWriters bounds the threads that a stalled disk can hold.
const mostWriters = 64

// A journal passes a game's entries to a goroutine that writes them, so that the game never waits for the disk.
type journal struct {
	wake chan struct{}

	mutex   sync.Mutex
	entries []referee.Entry
	whole   *Log // nil until the game has ended
}

func (j *journal) Add(entry referee.Entry) {
	j.change(func() { j.entries = append(j.entries, entry) })
}

func (j *journal) Close(log Log) { j.change(func() { j.whole = &log }) }

func (j *journal) change(do func()) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	do()
	select {
	case j.wake <- struct{}{}:
	default:
	}
}

func (j *journal) take() (entries []referee.Entry, whole *Log) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	entries, j.entries = j.entries, nil
	return entries, j.whole
}

// startJournal is called with the server's mutex held.
func (s *Server) startJournal(g netplay.Game, id game.ID) host.Journal {
	j, began := &journal{wake: make(chan struct{}, 1)}, time.Now()
	s.work.Go(func() {
		name := fmt.Sprintf("%s-game-%d", began.Format("2006-01-02-150405"), id.Number)
		s.writeJournal(j, id, &logFile{stem: filepath.Join(s.options.Logs, name), unwritten: referee.JournalHeader(g, id)})
	})
	return j
}

// writeJournal returns once the game has ended and its log is saved, or cannot be.
func (s *Server) writeJournal(j *journal, id game.ID, file *logFile) {
	if !s.quota.hasRoom(time.Now()) {
		s.skipJournal(j)
		return
	}
	for warned := false; ; {
		<-j.wake
		s.writers <- struct{}{}
		entries, whole := j.take()
		for _, entry := range entries {
			file.unwritten = append(file.unwritten, entry.Line()...)
		}
		if whole != nil {
			path, err := file.finish(*whole)
			s.quota.add(path)
			<-s.writers
			s.saved(*whole, path, err)
			return
		}
		err := file.flush()
		<-s.writers
		if err != nil && !warned {
			warned = true
			s.warn(id, fmt.Sprintf("its log cannot be written (%v); the game goes on, and so do the attempts", prose.Cause(err)))
		}
	}
}

// skipJournal waits for the end of a game that has no room for a log.
func (s *Server) skipJournal(j *journal) {
	for range j.wake {
		if _, whole := j.take(); whole != nil {
			s.saved(*whole, "", ErrQuota)
			return
		}
	}
}

func (s *Server) saved(log Log, path string, err error) {
	if s.options.Saved != nil {
		s.callbacks.add(func() { s.options.Saved(log, path, err) })
	}
}
