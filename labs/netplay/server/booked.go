//go:build !js

package server

import (
	"net/http"
	"net/netip"

	"github.com/coder/websocket"

	"saucerhunt/game"
	"saucerhunt/internal/serving"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
)

// PlayBooked makes the request a WebSocket on which one game of the menu can be played. It returns when
// the socket closes or the request's context ends, with the game's log if it reached its first tick.
//
// The caller decides who may play, and how many at once: no origin is checked, and no address is limited.
func (s *Server) PlayBooked(w http.ResponseWriter, r *http.Request, menu netplay.Menu, id game.ID) (log Log, began bool) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return log, false
	}
	peer := newQueuedPeer(netip.AddrPortFrom(netip.IPv6Loopback(), serving.Remote(r).Port()))
	s.book(peer, host.Booking{Menu: menu, ID: id, Ended: func(ended Log) { log, began = ended, true }})
	s.serveSocket(r.Context(), conn, peer)
	return log, began
}
