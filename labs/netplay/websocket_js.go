package netplay

import (
	"context"

	"saucerhunt/internal/browser"
	"saucerhunt/labs/netplay/internal/protocol"
)

// WebSocket returns the dialer of a server's ws: or wss: address.
func WebSocket(url string) Dialer {
	return func(ctx context.Context) (Conn, error) {
		ctx, stop := context.WithTimeout(ctx, 2*handshakeTime)
		defer stop()
		socket, err := browser.Dial(ctx, url, protocol.MaxPacket)
		if err != nil {
			return nil, errUnreachable
		}
		return socketConn{socket}, nil
	}
}

type socketConn struct{ *browser.Socket }

func (c socketConn) Receive() ([]byte, error) {
	packet, err := c.Socket.Receive()
	if err != nil {
		return nil, errTimedOut
	}
	return packet, nil
}
