// Package server runs games in real time: over UDP, over WebSocket beside a
// web page, and for clients in its own process.
package server

import (
	"cmp"
	"crypto/rand"
	"sync"
	"time"

	"saucerhunt/game"
	"saucerhunt/netplay"
	"saucerhunt/netplay/internal/host"
)

// A Server runs many games, and holds each at its latency. It is safe for concurrent use.
type Server struct {
	mutex  sync.Mutex
	host   *host.Host
	closed bool
	epoch  time.Time
	// timer rings at ringsAt, when the host has work.
	timer   *time.Timer
	ringsAt time.Duration
	// reports are calls of Ended and Warn that have yet to be made.
	reports   []func()
	reporting bool

	maxGames int
	// closing is closed once every client has been told of the shutdown.
	closing chan struct{}
	closers []func()
	work    sync.WaitGroup
}

// DefaultMaxGames is the most games at once, unless Options says otherwise.
const DefaultMaxGames = host.DefaultMaxGames

// Options says what a Server offers, and who hears of its games. The functions must not call the Server.
type Options struct {
	Menu netplay.Menu
	// MaxGames is the most at once. 0 means DefaultMaxGames.
	MaxGames int
	// NextGame picks the targets of each new game. Nil numbers them from 1, each with a seed that no player can work out.
	NextGame func() game.ID
	// Ended, if set, gets the log of each game that reached its first tick, and Warn hears of
	// trouble with one. They are called in order, on a goroutine that no game waits for.
	Ended func(Log)
	Warn  func(game.ID, string)
	// Ticked, if set, hears how late each tick was played. Every game waits for it.
	Ticked func(late time.Duration)
}

// New starts a server that listens nowhere yet. Follow it with Close.
func New(options Options) *Server {
	s := &Server{epoch: time.Now(), ringsAt: netplay.Never, closing: make(chan struct{}), maxGames: cmp.Or(options.MaxGames, DefaultMaxGames)}
	hosting := host.Options{Menu: options.Menu, MaxGames: s.maxGames, NextGame: options.NextGame, Ticked: options.Ticked}
	rand.Read(hosting.Secret[:])
	if options.Ended != nil {
		hosting.Ended = func(log Log) { s.report(func() { options.Ended(log) }) }
	}
	if options.Warn != nil {
		hosting.Warn = func(id game.ID, trouble string) { s.report(func() { options.Warn(id, trouble) }) }
	}
	s.host = host.New(hosting)
	s.timer = time.AfterFunc(netplay.Never, func() { s.with(func(*host.Host, time.Duration) { s.ringsAt = netplay.Never }) })
	return s
}

// with lends out the host unless the server is closed, and then does all that is due.
func (s *Server) with(use func(h *host.Host, now time.Duration)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return
	}
	now := time.Since(s.epoch)
	use(s.host, now)
	// The clock is read for each game, so that lateness is counted and latency held truly.
	for until := now; s.host.Due() <= until; now = time.Since(s.epoch) {
		s.host.Step(now)
	}
	if due := s.host.Due(); due < s.ringsAt {
		s.ringsAt = due
		s.timer.Reset(due - now)
	}
}

func (s *Server) receive(from host.Peer, packet []byte) {
	s.with(func(h *host.Host, now time.Duration) { h.Receive(now, from, packet) })
}

func (s *Server) book(peer host.Peer, booking host.Booking) {
	s.with(func(h *host.Host, _ time.Duration) { h.Book(peer, booking) })
}

func (s *Server) drop(peer host.Peer) { s.with(func(h *host.Host, _ time.Duration) { h.Drop(peer) }) }

// report is called with the mutex held.
func (s *Server) report(call func()) {
	if s.reports = append(s.reports, call); s.reporting {
		return
	}
	s.reporting = true
	s.work.Go(func() {
		for more := true; more; {
			s.mutex.Lock()
			calls := s.reports
			s.reports, s.reporting, more = nil, len(calls) > 0, len(calls) > 0
			s.mutex.Unlock()
			for _, call := range calls {
				call()
			}
		}
	})
}

// Close ends every game and tells its client. It returns once every log has been handed over and every socket is closed.
func (s *Server) Close() {
	var closers []func()
	s.with(func(h *host.Host, _ time.Duration) {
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
