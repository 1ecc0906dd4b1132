package capture

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"maps"
	"math"
	"slices"
	"time"

	"saucerhunt/labs/traffic/internal/lengths"
)

// A meter is a pass over a file that measures one game.
type meter struct {
	*Capture
	clients map[ends]*client
	start   time.Duration
	// frames counts the game's on each interface, copies included.
	frames map[*device]int
	seed   maphash.Seed
	// latest is kept here to spare an allocation for each packet.
	latest packet
}

type client struct {
	Client
	*flow
	// senders is by end.
	senders [2]sender
}

// A sender is one stream's way through a meter: its packets are sorted, rid of copies, and counted.
type sender struct {
	sorter sorter
	filter copyFilter
	pace   pace
	count  func(*packet)
}

// The bootstrap's blocks should outlast the correlation between packets, and yet be many enough to resample.
const (
	blockLength              = 3 * time.Second
	fewestBlocks, mostBlocks = 10, 40
)

// measure reads the game's packets, and again if the evidence on their copies calls for other rules. First is the pass that found the flows.
func measure(ctx context.Context, file io.ReadSeeker, first reading, game match, word Duplicates) (*meter, error) {
	m := newMeter(game)
	if err := m.read(ctx, file, first); err != nil {
		return nil, err
	}
	again, changed := newMeter(game), false
	for _, f := range game.flows {
		senders := &m.clients[f.ends].senders
		for i := range senders {
			if senders[i].pace.overlaps {
				return nil, fmt.Errorf("its packets from %s go back in time by over %v, as when captures are joined end to end; sort them with 'reordercap'",
					f.ends[i], longestDisorder)
			}
			rule, err := senders[i].filter.ruleFor(&senders[1-i].filter.evidence, word)
			if err != nil {
				return nil, fmt.Errorf("from %s to %s, %w", f.ends[i], f.ends[1-i], err)
			}
			again.clients[f.ends].senders[i].filter.rule = rule
			changed = changed || rule != senders[i].filter.rule
		}
	}
	if !changed {
		return m, nil
	}
	return again, again.read(ctx, file, first)
}

func newMeter(game match) *meter {
	m := &meter{
		Capture: &Capture{Server: game.hub, AtOnce: mostAtOnce(game.flows)},
		clients: map[ends]*client{}, start: math.MaxInt64, frames: map[*device]int{}, seed: maphash.MakeSeed(),
	}
	// room bounds the memory, and the time that each packet takes.
	room, end := min(100_000/len(game.flows), 2048), time.Duration(math.MinInt64)
	for _, f := range game.flows {
		hub := game.sideOf(f)
		c := &client{flow: f, Client: Client{Address: f.ends[1-hub]}}
		c.ToServer.Gaps.room, c.ToClient.Gaps.room = 1+mostGaps/len(game.flows), 1+mostGaps/len(game.flows)
		for i := range c.senders {
			s, own, pooled := &c.senders[i], &c.ToServer, &m.ToServer
			if i == hub {
				own, pooled = &c.ToClient, &m.ToClient
			}
			s.sorter.room, s.filter = room, newCopyFilter(&f.sent[i], f.last-f.first, room)
			s.count = func(p *packet) { m.count(p, s, own, pooled) }
		}
		m.clients[f.ends] = c
		m.start = min(m.start, f.first)
		end = max(end, f.last)
	}
	m.Length = end - m.start
	for _, p := range []*Pooled{&m.ToServer, &m.ToClient} {
		p.Gaps.room = mostGaps
		p.Blocks = make([]lengths.Counts, min(max(m.Length/blockLength, fewestBlocks), mostBlocks))
	}
	return m
}

func (m *meter) read(ctx context.Context, file io.ReadSeeker, first reading) error {
	// A capture that is still being written has grown since.
	if r, err := walk(ctx, file, first.frames, m.add); err != nil {
		return err
	} else if r.kindCounts != first.kindCounts {
		return errors.New("changed while it was being read")
	}
	for _, key := range slices.SortedFunc(maps.Keys(m.clients), ends.compare) {
		c := m.clients[key]
		for i := range c.senders {
			c.senders[i].sorter.flush(c.senders[i].count)
		}
		c.ToServer.Gaps.sort()
		c.ToClient.Gaps.sort()
		m.Clients = append(m.Clients, c.Client)
	}
	slices.SortFunc(m.Clients, func(a, b Client) int { return a.Address.Compare(b.Address) })
	m.ToServer.Gaps.sort()
	m.ToClient.Gaps.sort()
	return nil
}

func (m *meter) add(d *datagram) {
	key, end := endsOf(d)
	if c := m.clients[key]; c != nil {
		m.frames[d.device]++
		m.latest = packetOf(d, m.seed)
		c.senders[end].sorter.add(&m.latest, c.senders[end].count)
	}
}

func (m *meter) count(p *packet, from *sender, own *Direction, pooled *Pooled) {
	if !from.filter.keeps(p) {
		m.Copies++
		return
	}
	length, gap := int(p.length), from.pace.step(p.at)
	own.add(length, gap)
	pooled.add(length, gap)
	block := int(float64(len(pooled.Blocks)) * (p.at - m.start).Seconds() / m.Length.Seconds())
	pooled.Blocks[min(max(block, 0), len(pooled.Blocks)-1)].Add(length)
}

// presence returns the mean number of clients.
func (m *meter) presence() float64 {
	var total time.Duration
	for _, c := range m.clients {
		total += c.last - c.first
	}
	return total.Seconds() / m.Length.Seconds()
}
