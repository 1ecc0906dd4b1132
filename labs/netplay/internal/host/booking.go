package host

import (
	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/referee"
)

// A Booking reserves one game for one peer, in place of the host's menu.
type Booking struct {
	Menu netplay.Menu
	ID   game.ID
	// Ended is called in place of Options.Ended.
	Ended func(referee.Log)

	taken bool
}

// Book reserves a game for the peer, until Drop. The peer can start no other.
func (h *Host) Book(peer Peer, booking Booking) { h.bookings[peer] = &booking }

func (h *Host) menuFor(peer Peer) netplay.Menu {
	if booking := h.bookings[peer]; booking != nil {
		return booking.Menu
	}
	return h.options.Menu
}
