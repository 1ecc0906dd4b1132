//go:build !windows && !js

package server

import (
	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// reportDestinations has each datagram come with a control message that names the address it was sent to.
func (s *udpSocket) reportDestinations() error {
	if s.ipv6 {
		return ipv6.NewPacketConn(s.UDPConn).SetControlMessage(ipv6.FlagDst, true)
	}
	return ipv4.NewPacketConn(s.UDPConn).SetControlMessage(ipv4.FlagDst, true)
}

// replySource turns that control message into one that sends from the same address.
// It leaves the interface to routing, unless the address means nothing without it.
func (s *udpSocket) replySource(received []byte) []byte {
	if !s.ipv6 {
		var m ipv4.ControlMessage
		if m.Parse(received) != nil {
			return nil
		}
		return (&ipv4.ControlMessage{Src: m.Dst}).Marshal()
	}
	var m ipv6.ControlMessage
	if m.Parse(received) != nil {
		return nil
	}
	reply := ipv6.ControlMessage{Src: m.Dst}
	if m.Dst.IsLinkLocalUnicast() {
		reply.IfIndex = m.IfIndex
	}
	return reply.Marshal()
}
