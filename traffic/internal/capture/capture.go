// Package capture finds a game in a packet capture, and measures its traffic.
//
// It streams the file twice, in bounded memory: once to tell the flows apart, and once to measure the game's.
package capture

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"time"

	"saucerhunt/internal/present"
	"saucerhunt/internal/prose"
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
	Ignored            []Ignored
	// Warnings are about what could not be read, or may have been misread.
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

// Read finds the game, or the one with a server that is named. Its errors leave the file for the caller to name.
func Read(ctx context.Context, file io.ReadSeeker, named []Server) (*Capture, error) {
	first := census{flows: map[ends]*flow{}}
	r, err := walk(ctx, file, math.MaxInt, first.add)
	if err != nil {
		return nil, err
	}
	flows := first.busiestFirst()
	matches := matchesOf(flows, named)
	if matches == nil {
		return nil, noGame(r, flows, named)
	}
	game := matches[0]
	m := newMeter(game)
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	// A capture that is still being written has grown since.
	if again, err := walk(ctx, file, r.frames, m.add); err != nil {
		return nil, err
	} else if again.fates != r.fates {
		return nil, errors.New("changed while it was being read")
	}
	c := m.finish()
	if c.ToServer.Gaps.sample == nil || c.ToClient.Gaps.sample == nil {
		return nil, fmt.Errorf("has no game flow: one end of that with %s never sends twice within %v", c.Server, longestGap)
	}
	c.Format, c.Links, c.Ignored, c.Warnings = r.format, r.linkNames(), ignoredOf(flows, m.clients), r.troubles()
	warn := func(applies bool, format string, args ...any) {
		if applies {
			c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
		}
	}
	warn(game.doubtful, "the server could as well be %s; if so, name it with --server", c.Clients[0].Address)
	if len(matches) > 1 {
		warn(true, "the game could instead be the one at %s; if so, name it with --server", matches[1].server)
	}
	warn(m.copies > 0, "%s seen again on a second interface, and counted once", wasOrWere(m.copies))
	warn(m.backwards > 0, "%s stamped before the one ahead, and gave no gap", wasOrWere(m.backwards))
	warn(c.ToClient.Paused+c.ToServer.Paused > 0, "silences of over %v are left out of the rates: %.0f s to the server and %.0f s from it",
		longestGap, c.ToServer.Paused.Seconds(), c.ToClient.Paused.Seconds())
	const togetherMS = 0.02
	warn(max(c.ToServer.Gaps.QuantileMS(0.4), c.ToClient.Gaps.QuantileMS(0.4)) < togetherMS,
		"packets come together both ways, so each may be in the file twice; 'editcap -d' removes duplicates")
	warn(first.forgotten > 0, "it has over %s flows, and the quietest are not listed", present.Count(mostFlows))
	warn(m.presence() < 0.8*float64(c.AtOnce), "its clients come and go: there are %.1f on average, and %d at most", m.presence(), c.AtOnce)
	return c, nil
}

func wasOrWere(packets int) string {
	return present.Counted(packets, "packet") + prose.Either(packets == 1, " was", " were")
}
