package server

import (
	"net"
	"net/http"
	"net/netip"
	"testing"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
)

// loopbacks returns those that this machine has. Routing answers 127.0.0.2 from 127.0.0.1.
func loopbacks() []netip.Addr {
	var ips []netip.Addr
	for _, text := range []string{"127.0.0.1", "127.0.0.2", "::1"} {
		if conn, err := net.ListenPacket("udp", net.JoinHostPort(text, "0")); err == nil {
			_ = conn.Close()
			ips = append(ips, netip.MustParseAddr(text))
		}
	}
	return ips
}

func TestAWildcardListenerAnswersFromTheAddressThatWasAsked(t *testing.T) {
	t.Parallel()
	for _, wildcard := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		for _, ip := range loopbacks() {
			t.Run(wildcard+" at "+ip.String(), func(t *testing.T) {
				t.Parallel()
				f := unlistening(t, "game.duration_s=1")
				bound, err := f.Listen(wildcard, Web{Site: http.NotFoundHandler()})
				if err != nil {
					t.Fatal(err)
				}
				// The client's socket is connected, so it hears from no other address.
				if _, err := f.visit(netplay.UDP(netip.AddrPortFrom(ip, bound.Port()).String()), game.NoCompensation, 0); err != nil {
					t.Error(err)
				}
			})
		}
	}
}
