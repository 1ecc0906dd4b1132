package capture

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"net/netip"
	"slices"
	"time"
)

// ends are a flow's two, in order.
type ends [2]netip.AddrPort

// endsOf also returns which of them sent the datagram.
func endsOf(d *datagram) (_ ends, sender int) {
	if d.from.Compare(d.to) <= 0 {
		return ends{d.from, d.to}, 0
	}
	return ends{d.to, d.from}, 1
}

// A flow is the datagrams between two ends, as far as it takes to tell what they are.
type flow struct {
	ends
	// sent is by end.
	sent        [2]stream
	opener      int
	first, last time.Duration
	broadcast   bool
	// side means that it shares an end with a far busier flow.
	side bool
}

// A stream is what one end of a flow sent.
type stream struct {
	pace
	packets     int
	sizes, gaps moments
	// inSequence counts packets that follow the one before as RTP's do.
	inSequence int
	source     uint32
	sequence   uint16
}

// A pace follows the times of one stream.
type pace struct {
	started bool
	at      time.Duration
	via     uint64
}

// step returns the gap since the last datagram: negative if there is none, or the file's times go back.
// It reports false for a copy that another interface saw, as on a bridge.
func (p *pace) step(d *datagram) (gap time.Duration, original bool) {
	const handover = time.Second
	switch gap = d.at - p.at; {
	case !p.started:
		gap = -1
	case d.via != p.via && gap.Abs() < handover:
		return 0, false
	}
	*p = pace{true, d.at, d.via}
	return gap, true
}

func (s *stream) add(d *datagram) {
	gap, original := s.step(d)
	if !original {
		return
	}
	s.packets++
	if s.sizes.add(float64(d.length)); gap >= 0 {
		s.gaps.add(gap.Seconds())
	}
	const rtpHeader, rtpVersion = 12, 2
	if len(d.head) >= rtpHeader && d.head[0]>>6 == rtpVersion {
		sequence, source := binary.BigEndian.Uint16(d.head[2:]), binary.BigEndian.Uint32(d.head[8:])
		if sequence == s.sequence+1 && source == s.source {
			s.inSequence++
		}
		s.sequence, s.source = sequence, source
	}
}

// unsteadiness is 0 for clockwork, and 1 for packets that come at random.
func (s stream) unsteadiness() float64 { return s.gaps.spread() / s.gaps.mean() }

// moments are the running sums of some figures. Their mean and spread are NaN if there are none.
type moments struct{ count, total, squares float64 }

func (m *moments) add(x float64) { m.count, m.total, m.squares = m.count+1, m.total+x, m.squares+x*x }

func (m *moments) mean() float64 { return m.total / m.count }

// spread is the standard deviation.
func (m *moments) spread() float64 { return math.Sqrt(max(0, m.squares/m.count-m.mean()*m.mean())) }

func (f *flow) packets() int { return f.sent[0].packets + f.sent[1].packets }

func (f *flow) rate() float64 { return float64(f.packets()) / (f.last - f.first).Seconds() }

// mostFlows bounds the memory of a census.
const mostFlows = 10_000

// A census is the first pass over a file: its flows, or the busier of them if they are too many.
type census struct {
	flows map[ends]*flow
	// forgotten counts the packets of the flows that made room.
	forgotten int
}

func (c *census) add(d *datagram) {
	key, sender := endsOf(d)
	f := c.flows[key]
	if f == nil {
		if len(c.flows) >= mostFlows {
			c.forgetQuietHalf()
		}
		f = &flow{ends: key, opener: sender, first: d.at, last: d.at}
		c.flows[key] = f
	}
	f.first, f.last, f.broadcast = min(f.first, d.at), max(f.last, d.at), f.broadcast || d.broadcast
	f.sent[sender].add(d)
}

func (c *census) forgetQuietHalf() {
	for _, f := range c.busiestFirst()[mostFlows/2:] {
		c.forgotten += f.packets()
		delete(c.flows, f.ends)
	}
}

func (c *census) busiestFirst() []*flow {
	return slices.SortedFunc(maps.Values(c.flows), func(a, b *flow) int {
		if order := cmp.Or(cmp.Compare(b.packets(), a.packets()), cmp.Compare(b.last, a.last)); order != 0 {
			return order
		}
		return cmp.Or(a.ends[0].Compare(b.ends[0]), a.ends[1].Compare(b.ends[1]))
	})
}
