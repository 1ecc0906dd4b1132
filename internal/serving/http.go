//go:build !js

package serving

import (
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/net/netutil"
)

// StartHTTP serves on the listener until stop, which closes it. It logs nothing, so no address is written anywhere.
func StartHTTP(listener net.Listener, handler http.Handler, mostConnections int) (stop func()) {
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: 16 << 10, ErrorLog: log.New(io.Discard, "", 0),
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: 10 * time.Second, WriteTimeout: 5 * time.Minute, IdleTimeout: 10 * time.Second,
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		_ = server.Serve(netutil.LimitListener(listener, mostConnections)) // it ends only by stop
	}()
	return func() {
		_ = errors.Join(server.Close(), listener.Close()) // nothing is left to do about a failure
		<-stopped
	}
}

// Address returns that of a TCP listener.
func Address(listener net.Listener) netip.AddrPort {
	address, _ := listener.Addr().(*net.TCPAddr)
	return Unmapped(address.AddrPort())
}

// Remote returns the far end of a request's connection.
func Remote(r *http.Request) netip.AddrPort {
	address, _ := netip.ParseAddrPort(r.RemoteAddr) // a TCP listener always gives one
	return Unmapped(address)
}

// Unmapped writes an IPv4 address as one, though an IPv6 socket reported it.
func Unmapped(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }
