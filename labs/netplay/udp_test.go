//go:build !js

package netplay

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"sync/atomic"
	"testing"

	"saucerhunt/labs/netplay/internal/protocol"
)

// A greeter answers each packet with a Challenge that has its key, unless that is 0.
type greeter struct {
	conn *net.UDPConn
	key  atomic.Uint64
}

// twins returns greeters on one port of ::1 and 127.0.0.1, and a dialer to which localhost is those, in that order.
func twins(t *testing.T) (first, second *greeter, dialer *udpDialer) {
	listen := func(ip string, port uint16) (*greeter, error) {
		conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(ip), port)))
		if err != nil {
			return nil, err
		}
		g := &greeter{conn: conn}
		t.Cleanup(func() { _ = conn.Close() })
		go g.serve()
		return g, nil
	}
	second, err := listen("127.0.0.1", 0)
	if err != nil {
		t.Fatal(err)
	}
	port := netip.MustParseAddrPort(second.conn.LocalAddr().String()).Port()
	ips := []string{"::1", "127.0.0.1"}
	if first, err = listen(ips[0], port); err != nil {
		ips[0] = "127.0.0.2" // on a machine without IPv6
		if first, err = listen(ips[0], port); err != nil {
			t.Fatal(err)
		}
	}
	lookUp := func(context.Context, string) ([]string, error) { return ips, nil }
	return first, second, &udpDialer{address: "localhost:" + strconv.Itoa(int(port)), lookUp: lookUp}
}

func (g *greeter) serve() {
	for buffer := make([]byte, protocol.MaxPacket); ; {
		_, from, err := g.conn.ReadFromUDPAddrPort(buffer)
		if err != nil {
			return
		}
		if key := protocol.Key(g.key.Load()); key != 0 {
			_, _ = g.conn.WriteToUDPAddrPort(new(protocol.Codec).Encode(0, &protocol.Challenge{Key: key}), from)
		}
	}
}

func (g *greeter) reachedBy(t *testing.T, dialer *udpDialer) bool {
	t.Helper()
	conn, err := dialer.dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	udp, _ := conn.(*udpConn)
	return udp.conn.RemoteAddr().String() == g.conn.LocalAddr().String()
}

func TestANameIsReachedAtWhicheverAddressAnswers(t *testing.T) {
	first, second, dialer := twins(t)
	if second.key.Store(2); !second.reachedBy(t, dialer) {
		t.Error("it took the address that is silent")
	}
	if first.key.Store(1); !second.reachedBy(t, dialer) {
		t.Error("it did not keep to the server that had answered")
	}
	if second.key.Store(0); !first.reachedBy(t, dialer) {
		t.Error("it kept to a server that has gone")
	}
	second.key.Store(2)
	if _ = first.conn.Close(); !second.reachedBy(t, dialer) {
		t.Error("it took the address that refuses")
	}
	_ = second.conn.Close()
	// Windows reports no refusal.
	if _, err := dialer.dial(t.Context()); !errors.Is(err, errNotListening) && !errors.Is(err, errNoAnswer) {
		t.Errorf("with no server, got %v", err)
	}
}

func TestDiallingEndsWithItsContext(t *testing.T) {
	_, _, dialer := twins(t)
	ctx, stop := context.WithTimeout(t.Context(), protocol.RetryEvery)
	defer stop()
	if _, err := dialer.dial(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestANameThatCannotBeFound(t *testing.T) {
	dialer := udpDialer{address: "nowhere.invalid:1", lookUp: func(context.Context, string) ([]string, error) {
		return nil, &net.DNSError{Err: "no such host"}
	}}
	if _, err := dialer.dial(t.Context()); err == nil || err.Error() != "its name cannot be found (no such host)" {
		t.Errorf("got %v", err)
	}
}
