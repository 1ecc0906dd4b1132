package capture

import (
	"errors"
	"net/netip"
	"strconv"
	"strings"

	"saucerhunt/internal/prose"
)

// A Server is the server's address and port, as the user gave them. Either may be left out.
type Server struct {
	address netip.Addr
	port    uint16
}

// ParseServer reads ADDRESS:PORT, ADDRESS or PORT.
func ParseServer(text string) (Server, error) {
	if both, err := netip.ParseAddrPort(text); err == nil {
		return Server{both.Addr().Unmap().WithZone(""), both.Port()}, nil
	}
	if address, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		return Server{address: address.Unmap().WithZone("")}, nil
	}
	if port, err := strconv.ParseUint(strings.TrimPrefix(text, ":"), 10, 16); err == nil && port > 0 {
		return Server{port: uint16(port)}, nil
	}
	return Server{}, errors.New(strconv.Quote(prose.Clip(text)) + " is no address; use figures, as in 192.0.2.1:27960, [2001:db8::1]:27960, 192.0.2.1 or 27960")
}

func (s Server) is(end netip.AddrPort) bool {
	return (!s.address.IsValid() || s.address == end.Addr()) && (s.port == 0 || s.port == end.Port())
}
