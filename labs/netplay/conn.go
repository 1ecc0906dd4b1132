package netplay

import (
	"context"
	"errors"

	"github.com/coder/websocket"

	"saucerhunt/labs/netplay/internal/protocol"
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

// WebSocket returns the dialer of a server's ws: or wss: address.
func WebSocket(url string) Dialer {
	return func(ctx context.Context) (Conn, error) {
		ctx, stop := context.WithTimeout(ctx, 2*handshakeTime)
		defer stop()
		conn, _, err := websocket.Dial(ctx, url, nil)
		if err != nil {
			return nil, errors.New("the server cannot be reached, or has refused the connection")
		}
		conn.SetReadLimit(protocol.MaxPacket)
		life, end := context.WithCancel(context.Background())
		return &socketConn{conn, life, end}, nil
	}
}

type socketConn struct {
	conn *websocket.Conn
	life context.Context
	end  context.CancelFunc
}

func (c *socketConn) Send(packet []byte) { _ = c.conn.Write(c.life, websocket.MessageBinary, packet) }

func (c *socketConn) Receive() ([]byte, error) {
	_, packet, err := c.conn.Read(c.life)
	if err != nil {
		return nil, errTimedOut
	}
	return packet, nil
}

func (c *socketConn) Close() {
	_ = c.conn.Close(websocket.StatusNormalClosure, "") // it is closed even if the server does not reply
	c.end()
}

// SocketPath is where a server takes WebSockets, relative to its page.
const SocketPath = "socket"
