//go:build !js

package server

import (
	"net"
	"net/http"
	"net/netip"
	"time"

	"saucerhunt/internal/serving"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
)

// Web says what the server offers to browsers.
type Web struct {
	// Site serves every path but netplay.SocketPath.
	Site http.Handler
	// Origins are the hosts of other pages that may connect, as path.Match patterns.
	Origins []string
}

// spareConnections are for pages that are loading or choosing a game.
const spareConnections = 100

// Listen serves UDP and HTTP on one port of HOST:PORT, and returns the address. Port 0 picks a free one.
func (s *Server) Listen(address string, web Web) (netip.AddrPort, error) {
	tcp, udp, err := listenOnBoth(address)
	if err != nil {
		return netip.AddrPort{}, err
	}
	bound := serving.Address(tcp)
	mux := http.NewServeMux()
	mux.Handle("/", web.Site)
	mux.Handle("GET /"+netplay.SocketPath, newSockets(s, web.Origins, bound.Addr().IsLoopback()))
	stopPages := serving.StartHTTP(tcp, mux, 2*(s.maxGames+spareConnections))
	stop := func() {
		stopPages()
		closeAll(udp)
	}
	err = net.ErrClosed
	s.withHost(func(*host.Host, time.Duration) {
		s.closers = append(s.closers, stop)
		err = nil
		for _, socket := range udp {
			s.work.Go(func() { s.readDatagrams(socket) })
		}
	})
	if err != nil {
		stop()
	}
	return bound, err
}

// listenOnBoth tries again if a port that was picked for TCP is taken for UDP.
func listenOnBoth(address string) (net.Listener, []*udpSocket, error) {
	const tries = 10
	for try := 1; ; try++ {
		tcp, err := net.Listen("tcp", address)
		if err != nil {
			return nil, nil, err
		}
		udp, err := listenUDP(serving.Address(tcp))
		if err == nil {
			return tcp, udp, nil
		}
		_ = tcp.Close()
		if _, port, _ := net.SplitHostPort(address); port != "0" || try == tries {
			return nil, nil, err
		}
	}
}
