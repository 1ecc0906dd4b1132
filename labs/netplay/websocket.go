//go:build !js

package netplay

import (
	"context"

	"github.com/coder/websocket"

	"saucerhunt/labs/netplay/internal/protocol"
)

// WebSocket returns the dialer of a server's ws: or wss: address.
func WebSocket(url string) Dialer {
	return func(ctx context.Context) (Conn, error) {
		ctx, stop := context.WithTimeout(ctx, 2*handshakeTime)
		defer stop()
		conn, _, err := websocket.Dial(ctx, url, nil)
		if err != nil {
			return nil, errUnreachable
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
