//go:build !js

package server

import (
	"errors"
	"net"
	"net/netip"

	"saucerhunt/internal/serving"
	"saucerhunt/labs/netplay/internal/protocol"
)

// A udpSocket answers each datagram from the address that it was sent to. On a wildcard
// address, routing might pick another, whose datagrams the client's socket would ignore.
type udpSocket struct {
	*net.UDPConn
	ipv6 bool
}

// listenUDP covers what a TCP listener at the address does. For the IPv6 wildcard that is
// both families. Each gets a socket, since systems differ over control messages on a dual-stack one.
func listenUDP(address netip.AddrPort) ([]*udpSocket, error) {
	ips := []netip.Addr{address.Addr()}
	if address.Addr() == netip.IPv6Unspecified() {
		ips = append(ips, netip.IPv4Unspecified())
	}
	var sockets []*udpSocket
	for _, ip := range ips {
		network := "udp4"
		if ip.Is6() {
			network = "udp6"
		}
		conn, err := net.ListenUDP(network, net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, address.Port())))
		if err != nil {
			closeAll(sockets)
			return nil, err
		}
		socket := &udpSocket{conn, ip.Is6()}
		_ = conn.SetReadBuffer(4 << 20) // the system gives what it can
		// A socket with one address needs no source, and on macOS sending with one would open it to every address.
		if ip.IsUnspecified() {
			_ = socket.reportDestinations() // where that is not offered, routing picks the source
		}
		sockets = append(sockets, socket)
	}
	return sockets, nil
}

func closeAll(sockets []*udpSocket) {
	for _, socket := range sockets {
		_ = socket.Close() // nothing is left to do about a failure
	}
}

type udpPeer struct {
	socket  *udpSocket
	address netip.AddrPort
	// source is the control message that sends from the address which the peer asked, or "".
	source string
}

func (p udpPeer) Address() netip.AddrPort { return serving.Unmapped(p.address) }

func (p udpPeer) Send(packet []byte) {
	_, _, _ = p.socket.WriteMsgUDPAddrPort(packet, []byte(p.source), p.address) // a failure is a loss
}

func (s *Server) readDatagrams(socket *udpSocket) {
	// The last byte shows that a datagram is too long.
	buffer := make([]byte, protocol.MaxPacket+1)
	const controlRoom = 128 // more than any system's packet information
	control := make([]byte, controlRoom)
	for {
		// Some systems report here that an earlier datagram was refused, or that this one is too long.
		switch n, controlSize, _, from, err := socket.ReadMsgUDPAddrPort(buffer, control); {
		case errors.Is(err, net.ErrClosed):
			return
		case err == nil:
			s.receive(udpPeer{socket, from, string(socket.replySource(control[:controlSize]))}, buffer[:n])
		}
	}
}
