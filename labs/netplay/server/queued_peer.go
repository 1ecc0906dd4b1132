package server

import (
	"net/netip"
	"slices"
)

// A queuedPeer is a peer whose outgoing packets are queued for its own goroutine. If the queue is full, they are dropped.
type queuedPeer struct {
	address netip.AddrPort
	packets chan []byte
}

func newQueuedPeer(address netip.AddrPort) *queuedPeer {
	const room = 128
	return &queuedPeer{address, make(chan []byte, room)}
}

func (m *queuedPeer) Address() netip.AddrPort { return m.address }

func (m *queuedPeer) Send(packet []byte) {
	select {
	case m.packets <- slices.Clone(packet):
	default:
	}
}

// next waits for a packet. Once the server is closing, it gives those that are left and then false.
func (m *queuedPeer) next(closing, closed <-chan struct{}) ([]byte, bool) {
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
