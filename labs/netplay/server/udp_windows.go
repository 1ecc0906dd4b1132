package server

import (
	"errors"

	"golang.org/x/sys/windows"
)

// reportDestinations has each datagram come with a control message that names the
// address it was sent to. golang.org/x/net does not implement that on Windows.
func (s *udpSocket) reportDestinations() error {
	level, option := windows.IPPROTO_IP, windows.IP_PKTINFO
	if s.ipv6 {
		level, option = windows.IPPROTO_IPV6, windows.IPV6_PKTINFO
	}
	raw, err := s.SyscallConn()
	if err != nil {
		return err
	}
	var refused error
	err = raw.Control(func(handle uintptr) { refused = windows.SetsockoptInt(windows.Handle(handle), level, option, 1) })
	return errors.Join(err, refused)
}

// replySource returns that control message as it is: the address in an IN_PKTINFO
// or IN6_PKTINFO is the destination to WSARecvMsg, and the source to WSASendMsg.
func (*udpSocket) replySource(received []byte) []byte { return received }
