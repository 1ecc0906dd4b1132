// Package server runs a host in real time: over UDP, over WebSocket beside a
// web page, and for clients in its own process.
package server

import (
	"cmp"
	"crypto/rand"
	"sync"
	"time"

	"saucerhunt/game"
	"saucerhunt/netplay"
	"saucerhunt/netplay/host"
)

// A Server is a host with a clock. It is safe for concurrent use.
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

// New starts a server that listens nowhere yet. It makes its own Secret. It calls
// Ended and Warn in order, on a goroutine that no game waits for. Follow it with Close.
func New(options host.Options) *Server {
	s := &Server{epoch: time.Now(), ringsAt: netplay.Never, closing: make(chan struct{}), maxGames: cmp.Or(options.MaxGames, host.DefaultMaxGames)}
	rand.Read(options.Secret[:])
	ended, warn := options.Ended, options.Warn
	if ended != nil {
		options.Ended = func(log host.Log) { s.report(func() { ended(log) }) }
	}
	if warn != nil {
		options.Warn = func(id game.ID, trouble string) { s.report(func() { warn(id, trouble) }) }
	}
	s.host = host.New(options)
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

// Games returns how many are under way.
func (s *Server) Games() (games int) {
	s.with(func(h *host.Host, _ time.Duration) { games = h.Games() })
	return games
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
