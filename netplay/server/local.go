package server

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"

	"saucerhunt/netplay"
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

// Dial is the netplay.Dialer of clients in this process, which need no socket.
func (s *Server) Dial(context.Context) (netplay.Conn, error) {
	return &localConn{server: s, inbox: newMailbox(netip.AddrPortFrom(netip.IPv6Loopback(), 0)), closed: make(chan struct{})}, nil
}

type localConn struct {
	server *Server
	inbox  *mailbox
	closed chan struct{}
	once   sync.Once
}

func (c *localConn) Send(packet []byte) { c.server.receive(c.inbox, packet) }

func (c *localConn) Receive() ([]byte, error) {
	if packet, ok := c.inbox.next(c.server.closing, c.closed); ok {
		return packet, nil
	}
	return nil, errors.New("the server has shut down")
}

func (c *localConn) Close() {
	c.once.Do(func() { close(c.closed) })
	c.server.drop(c.inbox)
}
