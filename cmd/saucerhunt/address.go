package main

import (
	"fmt"
	"math"
	"net"
	"net/netip"
	"strconv"

	"github.com/spf13/cobra"

	"saucerhunt/internal/prose"
)

const defaultAddress = "127.0.0.1:7777"

// checkAddress returns an error unless the address is HOST:PORT, with a port of at least lowest.
func checkAddress(address string, lowest int) error {
	_, text, err := net.SplitHostPort(address)
	if port, notWhole := strconv.Atoi(text); err != nil || notWhole != nil || port < lowest || port > math.MaxUint16 {
		return fmt.Errorf("%q is no address; use HOST:PORT, as in %s", prose.Clip(address), defaultAddress)
	}
	return nil
}

// A listenFlag is an address to listen on.
type listenFlag string

func addListenFlag(cmd *cobra.Command) *listenFlag {
	f := listenFlag(defaultAddress)
	cmd.Flags().Var(&f, "listen", "the address to listen on; :7777 lets other machines in")
	return &f
}

func (f *listenFlag) Type() string   { return "HOST:PORT" }
func (f *listenFlag) String() string { return string(*f) }

func (f *listenFlag) Set(text string) error {
	*f = listenFlag(text)
	return checkAddress(text, 0)
}

func (f *listenFlag) failed(err error) error {
	return fmt.Errorf("cannot listen on %s: %w; pick another with --listen", f, prose.Cause(err))
}

// reachable returns an address by which this machine reaches a listener.
func reachable(address netip.AddrPort) string {
	if address.Addr().IsUnspecified() {
		return net.JoinHostPort("localhost", strconv.Itoa(int(address.Port())))
	}
	return address.String()
}
