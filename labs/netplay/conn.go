package netplay

import (
	"context"
	"errors"
)

// A Conn carries packets to and from a server. It may lose, repeat or reorder them.
type Conn interface {
	// Send does not keep the packet. A failure is a loss, and shows in Receive if it lasts.
	Send(packet []byte)
	// Receive waits for a packet, which is good until the next call. Its error is for the player to read.
	Receive() ([]byte, error)
	// Close makes Receive fail.
	Close()
}

// A Dialer makes a new connection to one server.
type Dialer func(context.Context) (Conn, error)

// eachPacket passes each packet to use until the connection ends, and returns the error that ended it.
func eachPacket(conn Conn, use func([]byte)) error {
	for {
		packet, err := conn.Receive()
		if err != nil {
			return err
		}
		use(packet)
	}
}

var errUnreachable = errors.New("the server cannot be reached, or has refused the connection")

// SocketPath is where a server takes WebSockets, relative to its page.
const SocketPath = "socket"
