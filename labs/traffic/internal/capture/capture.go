// Package capture finds a game in a packet capture, and measures its traffic.
//
// It streams the file twice, in bounded memory: once to tell the flows apart, and once to measure the game's.
// A third pass follows if the second took packets for copies that turn out to be the game's own.
package capture

import (
	"context"
	"fmt"
	"io"
	"math"
	"net/netip"
	"time"

	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// A Capture is the game in one file.
type Capture struct {
	Format string
	Links  []string
	Server netip.AddrPort
	// Why completes "It is the server because".
	Why string
	// Clients are in order of address, and AtOnce of them overlap.
	Clients []Client
	AtOnce  int
	Length  time.Duration

	ToServer, ToClient Pooled
	// Copies were in the file again, and Dropped are missing from it. Neither is among a Direction's Packets.
	Copies, Dropped int
	Ignored         []Ignored
	// Warnings are about what could not be read, or was allowed for.
	Warnings []string
}

// A Client is one flow of the game.
type Client struct {
	Address            netip.AddrPort
	ToServer, ToClient Direction
}

// Overhead returns the bytes of IP and UDP headers on each packet.
func (c *Capture) Overhead() int {
	if c.Server.Addr().Is4() {
		return 20 + 8
	}
	return 40 + 8
}

// Options settle what a file leaves in doubt.
type Options struct {
	// Servers, if there are any, include the game's.
	Servers    []Server
	Duplicates Duplicates
	// Dropped, if it is set, is how many of the game's packets the capture missed.
	Dropped *int
}

// Read finds the game and measures it. It refuses what it cannot be sure of, and its errors leave the file for the caller to name.
func Read(ctx context.Context, file io.ReadSeeker, options Options) (*Capture, error) {
	first := &flowTable{flows: map[ends]*flow{}}
	r, err := walk(ctx, file, math.MaxInt, first.add)
	if err != nil {
		return nil, err
	}
	flows := first.busiestFirst()
	candidates := candidatesOf(flows, options.Servers)
	if len(candidates) == 0 {
		return nil, noGame(r, flows, options.Servers)
	}
	game, err := matchOf(candidates, options.Servers)
	if err != nil {
		return nil, err
	}
	m, err := measure(ctx, file, r, game, options.Duplicates)
	if err != nil {
		return nil, err
	}
	c := m.Capture
	if c.ToServer.Gaps.sample == nil || c.ToClient.Gaps.sample == nil {
		return nil, fmt.Errorf("has no game flow: one end of that with %s never sends twice within %v", c.Server, longestGap)
	}
	if err := m.allowForDrops(options.Dropped); err != nil {
		return nil, err
	}
	if err := game.identifyServer(c, options.Servers, flows); err != nil {
		return nil, err
	}
	c.Format = r.format
	c.Links = r.linkNames()
	c.Ignored = ignoredOf(flows, m.clients)
	c.Warnings = r.troubles()
	warn := func(applies bool, format string, args ...any) {
		if applies {
			c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
		}
	}
	warn(c.Copies > 0, "%s seen again, and counted once", wasOrWere(c.Copies))
	warn(c.Dropped > 0, "the capture dropped %s of the game's packets (%s), and the rates allow for them", present.Count(c.Dropped),
		present.PercentOf(results.Number(c.Dropped)/results.Number(c.Dropped+c.packets())))
	warn(c.ToClient.Paused+c.ToServer.Paused > 0, "silences of over %v are left out of the rates: %.0f s to the server and %.0f s from it",
		longestGap, c.ToServer.Paused.Seconds(), c.ToClient.Paused.Seconds())
	warn(first.forgotten > 0, "it has over %s flows, and the quietest are not listed", present.Count(mostFlows))
	warn(m.presence() < 0.8*float64(c.AtOnce), "its clients come and go: there are %.1f on average, and %d at most", m.presence(), c.AtOnce)
	return c, nil
}

func (c *Capture) packets() int { return c.ToServer.Packets + c.ToClient.Packets }

func wasOrWere(packets int) string {
	return present.Counted(packets, "packet") + prose.Either(packets == 1, " was", " were")
}
