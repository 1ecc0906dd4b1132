//go:build !js

package server

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"saucerhunt/internal/serving"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/protocol"
)

const (
	// idleTime is how long a WebSocket may stay open with no game.
	idleTime  = 15 * time.Second
	writeTime = 2 * time.Second
	// A WebSocket that sends faster than this is closed, since its packets cannot be left unread.
	messagesPerSecond = 1000
)

// sockets accepts WebSockets.
type sockets struct {
	server   *Server
	origins  []string
	loopback bool
	// These count the open ones, under the server's mutex.
	total     int
	byNetwork map[netip.Prefix]int
}

func newSockets(server *Server, origins []string, loopback bool) *sockets {
	return &sockets{server: server, origins: origins, loopback: loopback, byNetwork: map[netip.Prefix]int{}}
}

// acceptsHost reports whether the server accepts that Host header. This stops DNS rebinding: a hostile page can point
// a name of its own at loopback, and its origin then matches.
func (s *sockets) acceptsHost(hostAndPort string) bool {
	name := strings.ToLower((&url.URL{Host: hostAndPort}).Hostname())
	_, err := netip.ParseAddr(name)
	return !s.loopback || err == nil || name == "localhost" || slices.ContainsFunc(s.origins, func(pattern string) bool {
		matches, _ := path.Match(strings.ToLower(pattern), strings.ToLower(hostAndPort))
		return matches
	})
}

// count adds change, 1 or −1, to the open sockets, and reports whether the limits allow that.
func (s *sockets) count(address netip.Addr, change int) (allowed bool) {
	s.server.withHost(func(*host.Host, time.Duration) {
		network := serving.Network(address)
		full := s.total >= s.server.maxGames+spareConnections || s.byNetwork[network] >= 2*host.GamesPerAddress && !address.IsLoopback()
		if change > 0 && full {
			return
		}
		allowed = true
		s.total += change
		s.byNetwork[network] += change
		if s.byNetwork[network] == 0 {
			delete(s.byNetwork, network)
		}
		if change > 0 {
			s.server.work.Add(1)
		}
	})
	return allowed
}

func (s *sockets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	address := serving.Remote(r)
	switch {
	case !s.acceptsHost(r.Host):
		http.Error(w, "This server does not go by that name. Its --origin flag adds one.", http.StatusForbidden)
		return
	case !s.count(address.Addr(), 1):
		http.Error(w, "The server has too many connections.", http.StatusServiceUnavailable)
		return
	}
	defer s.server.work.Done()
	defer s.count(address.Addr(), -1)
	if conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: s.origins}); err == nil {
		s.server.serveSocket(context.Background(), conn, newQueuedPeer(address))
	}
}

// serveSocket passes packets both ways until either side stops, or the context ends.
func (s *Server) serveSocket(ctx context.Context, conn *websocket.Conn, peer *queuedPeer) {
	conn.SetReadLimit(protocol.MaxPacket)
	ctx, stop := context.WithCancel(ctx)
	written := make(chan struct{})
	go func() {
		defer close(written)
		defer stop()
		// One timer ends any write that takes too long, since a context for each costs a sixth of a busy server's time.
		tooLong := time.AfterFunc(writeTime, func() { _ = conn.CloseNow() })
		tooLong.Stop()
		for packet, ok := peer.next(s.closing, ctx.Done()); ok; packet, ok = peer.next(s.closing, ctx.Done()) {
			tooLong.Reset(writeTime)
			err := conn.Write(context.WithoutCancel(ctx), websocket.MessageBinary, packet)
			tooLong.Stop()
			if err != nil {
				return
			}
		}
	}()
	go s.closeWhenIdle(ctx, peer, stop)
	for messages := rate.NewLimiter(messagesPerSecond, messagesPerSecond); messages.Allow(); {
		_, packet, err := conn.Read(ctx)
		if err != nil {
			break
		}
		s.receive(peer, packet)
	}
	stop()
	<-written
	_ = conn.CloseNow() // it may be closed already
	s.drop(peer)
}

func (s *Server) closeWhenIdle(ctx context.Context, peer host.Peer, stop func()) {
	defer stop()
	for hasGame := true; hasGame; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(idleTime):
			s.withHost(func(h *host.Host, _ time.Duration) { hasGame = h.HasGame(peer) })
		}
	}
}
