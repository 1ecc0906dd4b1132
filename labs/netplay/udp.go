//go:build !js

package netplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"saucerhunt/labs/netplay/internal/protocol"
)

var errNotListening = errors.New("no server is listening there")

// UDP returns the dialer of a server at HOST:PORT. Of a name's addresses, it takes the first to answer.
func UDP(address string) Dialer {
	return (&udpDialer{address: address, lookUp: net.DefaultResolver.LookupHost}).dial
}

// A udpDialer picks among a name's addresses. Dialling UDP sends nothing,
// so net.Dial takes the first whether or not a server is there.
type udpDialer struct {
	address string
	lookUp  func(ctx context.Context, host string) ([]string, error)

	mutex sync.Mutex
	// answered is tried first, so that a game is played on the server that gave the menu.
	answered string
}

func (d *udpDialer) dial(ctx context.Context) (Conn, error) {
	host, port, err := net.SplitHostPort(d.address)
	if err != nil {
		return nil, err
	}
	ips, err := d.lookUp(ctx, cmp.Or(host, "localhost"))
	if lookup, failed := errors.AsType[*net.DNSError](err); failed {
		return nil, fmt.Errorf("its name cannot be found (%s)", lookup.Err)
	} else if err != nil {
		return nil, err
	}
	if len(ips) == 1 {
		return dialUDP(ctx, ips[0], port)
	}
	d.mutex.Lock()
	if i := slices.Index(ips, d.answered); i > 0 {
		ips = slices.Concat(ips[i:], ips[:i])
	}
	d.mutex.Unlock()
	ip, err := firstToAnswer(ctx, ips, port)
	if err != nil {
		return nil, err
	}
	d.mutex.Lock()
	d.answered = ip
	d.mutex.Unlock()
	return dialUDP(ctx, ip, port)
}

// firstToAnswer greets each address a little after the one before, as Happy Eyeballs (RFC 8305) does for TCP.
func firstToAnswer(ctx context.Context, ips []string, port string) (string, error) {
	const headStart = 100 * time.Millisecond
	type result struct {
		ip  string
		err error
	}
	var greetings sync.WaitGroup
	defer greetings.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	results := make(chan result, len(ips))
	for i, ip := range ips {
		greetings.Go(func() {
			select {
			case <-ctx.Done():
				results <- result{ip, ctx.Err()}
			case <-time.After(time.Duration(i) * headStart):
				results <- result{ip, greet(ctx, ip, port)}
			}
		})
	}
	var failure error
	for range ips {
		r := <-results
		if r.err == nil {
			return r.ip, nil
		}
		// Prefer the error that says most about the server: a timeout or a refusal, and not a missing route.
		if failure == nil || errors.Is(r.err, errNotListening) || errors.Is(r.err, errNoAnswer) {
			failure = r.err
		}
	}
	return "", cmp.Or(ctx.Err(), failure)
}

// greet returns nil once a server at the address has answered a Hello, which costs that server nothing.
func greet(ctx context.Context, ip, port string) error {
	conn, err := dialUDP(ctx, ip, port)
	if err != nil {
		return err
	}
	return runExchange(ctx, conn, &helloExchange{})
}

// A helloExchange is an exchange that any answer to its Hello ends.
type helloExchange struct{ answered bool }

func (g *helloExchange) request() (protocol.Key, protocol.Message) {
	if g.answered {
		return 0, nil
	}
	return 0, &protocol.Hello{Version: protocol.Version}
}

func (g *helloExchange) receive(m protocol.Message) (bool, error) {
	switch m.(type) {
	case *protocol.Challenge, *protocol.OtherVersion:
		g.answered = true
	}
	return g.answered, nil
}

func dialUDP(ctx context.Context, ip, port string) (Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "udp", net.JoinHostPort(ip, port))
	if err != nil {
		return nil, err
	}
	return &udpConn{conn: conn}, nil
}

type udpConn struct {
	conn     net.Conn
	received bool
	// buffer has room for any datagram of a server's, and one byte to show that one is too long.
	buffer [protocol.MaxPacket + 1]byte
}

func (c *udpConn) Send(packet []byte) { _, _ = c.conn.Write(packet) }
func (c *udpConn) Close()             { c.conn.Close() }

// Receive fails when the system learns that nothing listens at the other end.
func (c *udpConn) Receive() ([]byte, error) {
	n, err := c.conn.Read(c.buffer[:])
	switch {
	case err == nil:
		c.received = true
		return c.buffer[:n], nil
	case c.received:
		return nil, errTimedOut
	default:
		return nil, errNotListening
	}
}
