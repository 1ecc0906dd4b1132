package server

import (
	"errors"
	"net"
	"net/netip"

	"saucerhunt/internal/httpserver"
	"saucerhunt/netplay/internal/protocol"
)

type udpPeer struct {
	conn    *net.UDPConn
	address netip.AddrPort
}

func (p udpPeer) Address() netip.AddrPort { return httpserver.Unmapped(p.address) }
func (p udpPeer) Send(packet []byte)      { _, _ = p.conn.WriteToUDPAddrPort(packet, p.address) } // a failure is a loss

func (s *Server) readDatagrams(conn *net.UDPConn) {
	// The last byte shows that a datagram is too long.
	buffer := make([]byte, protocol.MaxPacket+1)
	for {
		// Some systems report here that an earlier datagram was refused, or that this one is too long.
		switch n, from, err := conn.ReadFromUDPAddrPort(buffer); {
		case errors.Is(err, net.ErrClosed):
			return
		case err == nil:
			s.receive(udpPeer{conn, from}, buffer[:n])
		}
	}
}
