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
	"slices"
	"time"

	"saucerhunt/internal/present"
	"saucerhunt/internal/prose"
	"saucerhunt/traffic/internal/lengths"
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

// A meter is the second pass over a file.
type meter struct {
	*Capture
	clients           map[ends]*client
	start             time.Duration
	copies, backwards int
}

type client struct {
	Client
	*flow
	// paces is by the end that sends.
	paces [2]pace
}

// The bootstrap's blocks should outlast the correlation between packets, and yet be many enough to resample.
const (
	blockLength              = 3 * time.Second
	fewestBlocks, mostBlocks = 10, 40
)

func newMeter(game *match) *meter {
	m := &meter{Capture: &Capture{Server: game.server, Why: game.why, AtOnce: mostAtOnce(game.flows)}, clients: map[ends]*client{}, start: math.MaxInt64}
	end := time.Duration(math.MinInt64)
	for _, f := range game.flows {
		c := &client{flow: f, Client: Client{Address: f.ends[1-slices.Index(f.ends[:], game.server)]}}
		c.ToServer.Gaps.room, c.ToClient.Gaps.room = 1+MostGaps/len(game.flows), 1+MostGaps/len(game.flows)
		m.clients[f.ends], m.start, end = c, min(m.start, f.first), max(end, f.last)
	}
	m.Length = end - m.start
	for _, p := range []*Pooled{&m.ToServer, &m.ToClient} {
		p.Gaps.room, p.Blocks = MostGaps, make([]lengths.Counts, min(max(m.Length/blockLength, fewestBlocks), mostBlocks))
	}
	return m
}

func (m *meter) add(d *datagram) {
	key, sender := endsOf(d)
	c := m.clients[key]
	if c == nil {
		return
	}
	started := c.paces[sender].started
	gap, original := c.paces[sender].step(d)
	if !original {
		m.copies++
		return
	}
	if gap < 0 && started {
		m.backwards++
	}
	own, pooled := &c.ToServer, &m.ToServer
	if d.from == m.Server {
		own, pooled = &c.ToClient, &m.ToClient
	}
	own.add(d.length, gap)
	pooled.add(d.length, gap)
	block := int(float64(len(pooled.Blocks)) * (d.at - m.start).Seconds() / m.Length.Seconds())
	pooled.Blocks[min(max(block, 0), len(pooled.Blocks)-1)].Add(d.length)
}

func (m *meter) finish() *Capture {
	for _, c := range m.clients {
		c.ToServer.Gaps.sort()
		c.ToClient.Gaps.sort()
		m.Clients = append(m.Clients, c.Client)
	}
	slices.SortFunc(m.Clients, func(a, b Client) int { return a.Address.Compare(b.Address) })
	m.ToServer.Gaps.sort()
	m.ToClient.Gaps.sort()
	return m.Capture
}

// presence returns the mean number of clients.
func (m *meter) presence() float64 {
	var total time.Duration
	for _, c := range m.clients {
		total += c.last - c.first
	}
	return total.Seconds() / m.Length.Seconds()
}
