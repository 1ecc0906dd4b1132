package capture

import (
	"math"
	"slices"
	"time"

	"saucerhunt/traffic/internal/lengths"
)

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
