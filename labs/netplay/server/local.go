package server

import (
	"context"
	"errors"
	"net/netip"
	"sync"

	"saucerhunt/labs/netplay"
)

// Dial connects a client in this process, with no socket. It is a netplay.Dialer.
func (s *Server) Dial(context.Context) (netplay.Conn, error) {
	return &localConn{server: s, inbox: newQueuedPeer(netip.AddrPortFrom(netip.IPv6Loopback(), 0)), closed: make(chan struct{})}, nil
}

type localConn struct {
	server *Server
	inbox  *queuedPeer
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
