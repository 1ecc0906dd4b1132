// Package server runs games in real time: over UDP, over WebSocket beside a
// web page, and for clients in its own process.
package server

import (
	"cmp"
	"crypto/rand"
	"sync"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/uplink/link"
)

// A Server runs many games, and holds each at its latency. It is safe for concurrent use.
type Server struct {
	mutex  sync.Mutex
	host   *host.Host
	closed bool
	epoch  time.Time
	// timer fires at timerAt, when the host next has work.
	timer   *time.Timer
	timerAt time.Duration

	options   Options
	maxGames  int
	callbacks callbackQueue
	// writers is a semaphore for the journals that are using the disk.
	writers chan struct{}
	quota   quota
	// closing is closed once every client has been told of the shutdown.
	closing chan struct{}
	closers []func()
	work    sync.WaitGroup
}

// DefaultMaxGames is the most games at once, unless Options says otherwise.
const DefaultMaxGames = host.DefaultMaxGames

// Options says what a Server offers, and holds its callbacks, which must not call the Server.
type Options struct {
	Menu netplay.Menu
	// MaxGames is the most at once. 0 means DefaultMaxGames.
	MaxGames int
	// MaxStall replaces the constant of that name, if it is longer.
	MaxStall time.Duration
	// NextGame picks the targets of each new game. Nil numbers them from 1, each with a seed that no player can work out.
	NextGame func() game.ID
	// Logs, if set, is a folder in which each game that reaches its first tick has one
	// file. It is written as the game goes, so it outlasts a server that is killed.
	Logs string
	// LogQuota, if above 0, is in bytes. Games that begin while the logs have as many get none, and Saved gets ErrQuota.
	LogQuota int64
	// Ended, if set, gets the log of each game that reached its first tick. Saved then gets it with
	// its path in Logs, which is "" if it has none, and an error unless that file holds it all. Warn
	// is told of trouble with a game. They are called one at a time, on a goroutine that no game waits for.
	Ended func(Log)
	Saved func(log Log, path string, err error)
	Warn  func(game.ID, string)
	// Ticked, if set, is told how late each tick was played. Every game waits for it.
	Ticked func(late time.Duration)
}

// New starts a server that listens nowhere yet. Follow it with Close.
func New(options Options) *Server {
	s := &Server{
		epoch: time.Now(), timerAt: link.Never, options: options, maxGames: cmp.Or(options.MaxGames, DefaultMaxGames),
		writers: make(chan struct{}, mostWriters), closing: make(chan struct{}), quota: quota{dir: options.Logs, bytes: options.LogQuota},
	}
	s.callbacks.work = &s.work
	hosting := host.Options{Menu: options.Menu, MaxGames: s.maxGames, MaxStall: options.MaxStall, NextGame: options.NextGame, Warn: s.warn, Ticked: options.Ticked}
	rand.Read(hosting.Secret[:])
	if options.Ended != nil {
		hosting.Ended = func(log Log) { s.callbacks.add(func() { options.Ended(log) }) }
	}
	if options.Logs != "" {
		hosting.Journal = s.startJournal
	}
	s.host = host.New(hosting)
	s.timer = time.AfterFunc(link.Never, func() { s.withHost(func(*host.Host, time.Duration) { s.timerAt = link.Never }) })
	return s
}

// withHost calls use under the lock, unless the server is closed, and then does all the work that is due.
func (s *Server) withHost(use func(h *host.Host, now time.Duration)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return
	}
	now := time.Since(s.epoch)
	use(s.host, now)
	// The clock is read again for each game, so that its lateness and its added delay are accurate.
	for until := now; s.host.Due() <= until; now = time.Since(s.epoch) {
		s.host.Step(now)
	}
	if due := s.host.Due(); due < s.timerAt {
		s.timerAt = due
		s.timer.Reset(due - now)
	}
}

func (s *Server) receive(from host.Peer, packet []byte) {
	s.withHost(func(h *host.Host, now time.Duration) { h.Receive(now, from, packet) })
}

func (s *Server) book(peer host.Peer, booking host.Booking) {
	s.withHost(func(h *host.Host, _ time.Duration) { h.Book(peer, booking) })
}

func (s *Server) drop(peer host.Peer) {
	s.withHost(func(h *host.Host, _ time.Duration) { h.Drop(peer) })
}

func (s *Server) warn(id game.ID, trouble string) {
	if s.options.Warn != nil {
		s.callbacks.add(func() { s.options.Warn(id, trouble) })
	}
}

// Close ends every game and tells its client. It returns once every log has been saved and handed over, and every socket is closed.
func (s *Server) Close() {
	var closers []func()
	s.withHost(func(h *host.Host, _ time.Duration) {
		h.Close()
		s.closed, closers = true, s.closers
		s.timer.Stop()
		close(s.closing)
	})
	for _, closer := range closers {
		closer()
	}
	s.work.Wait()
}
