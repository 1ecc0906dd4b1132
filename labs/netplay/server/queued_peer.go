package server

import (
	"net/netip"
	"slices"
)

// A mailbox is a peer whose packets wait for a goroutine of its own. If that falls behind, they are lost.
type mailbox struct {
	address netip.AddrPort
	packets chan []byte
}

func newMailbox(address netip.AddrPort) *mailbox {
	const room = 128
	return &mailbox{address, make(chan []byte, room)}
}

func (m *mailbox) Address() netip.AddrPort { return m.address }

func (m *mailbox) Send(packet []byte) {
	select {
	case m.packets <- slices.Clone(packet):
	default:
	}
}

// next waits for a packet. Once the server is closing, it gives those that are left and then false.
func (m *mailbox) next(closing, closed <-chan struct{}) ([]byte, bool) {
	select {
	case packet := <-m.packets:
		return packet, true
	case <-closed:
		return nil, false
	case <-closing:
		if len(m.packets) == 0 {
			return nil, false
		}
		return <-m.packets, true
	}
}
