package capture

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"net/netip"
	"slices"
	"time"
)

// ends are a flow's two endpoints, in sorted order.
type ends [2]netip.AddrPort

func (e ends) String() string { return fmt.Sprintf("%s and %s", e[0], e[1]) }

func (e ends) compare(other ends) int { return cmp.Or(e[0].Compare(other[0]), e[1].Compare(other[1])) }

// endsOf returns the datagram's endpoints, and the index of the one that sent it.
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
	// side means that it shares an end with a far busier flow, and translated that it is another's copy beyond a NAT.
	side, translated bool
}

// A stream is what one end of a flow sent.
type stream struct {
	packets int
	sizes   moments
	// latest is the packet before, which came at that time.
	latest fingerprint
	at     time.Duration
	// newIDs counts the packets whose IP ID is not that of the one before, and zeroIDs those whose ID is 0.
	newIDs, zeroIDs int
	forwarded       forwarding
	greets          bool
	// inSequence counts packets that follow the one before as RTP's do.
	inSequence int
	source     uint32
	sequence   uint16
}

// A fingerprint identifies a packet in most cases.
type fingerprint struct {
	lead   uint64
	length int32
	id     uint16
}

func (d *datagram) fingerprint() fingerprint { return fingerprint{d.lead(), int32(d.length), d.id} }

// add leaves out the plainest copies, which is enough to tell what a flow is. A copyFilter does it exactly.
func (s *stream) add(d *datagram) {
	outline := d.fingerprint()
	if s.packets > 0 && outline == s.latest && (d.at-s.at).Abs() <= instant {
		return
	}
	if d.id != s.latest.id {
		s.newIDs++
	}
	if d.id == 0 {
		s.zeroIDs++
	}
	s.packets++
	s.latest = outline
	s.at = d.at
	s.sizes.add(float64(d.length))
	s.greets = s.greets || isHello(d.head)
	const rtpHeader, rtpVersion = 12, 2
	if len(d.head) >= rtpHeader && d.head[0]>>6 == rtpVersion {
		sequence, source := binary.BigEndian.Uint16(d.head[2:]), binary.BigEndian.Uint32(d.head[8:])
		if sequence == s.sequence+1 && source == s.source {
			s.inSequence++
		}
		s.sequence, s.source = sequence, source
	}
}

// isHello knows the first packet of our own game's client, as docs/protocol.md gives it: its kind, the version, and these words.
func isHello(payload []byte) bool {
	return len(payload) > 2 && payload[0] == 1 && string(payload[2:]) == "saucerhunt netplay"
}

// moments are the running sums of some figures. Their mean and spread are NaN if there are none.
type moments struct{ count, total, squares float64 }

func (m *moments) add(x float64) {
	m.count++
	m.total += x
	m.squares += x * x
}

func (m *moments) mean() float64 { return m.total / m.count }

// stdDev is the standard deviation.
func (m *moments) stdDev() float64 { return math.Sqrt(max(0, m.squares/m.count-m.mean()*m.mean())) }

func (f *flow) packets() int { return f.sent[0].packets + f.sent[1].packets }

func (f *flow) rate() float64 { return float64(f.packets()) / (f.last - f.first).Seconds() }

// mostFlows bounds the memory of a flowTable.
const mostFlows = 10_000

// A flowTable is the first pass over a file: its flows, or the busier of them if they are too many.
type flowTable struct {
	flows map[ends]*flow
	// forgotten counts the packets of the flows that made room.
	forgotten int
	router    natDetector
}

func (c *flowTable) add(d *datagram) {
	key, sender := endsOf(d)
	f := c.flows[key]
	if f == nil {
		if len(c.flows) >= mostFlows {
			c.forgetQuietHalf()
		}
		f = &flow{ends: key, opener: sender, first: d.at, last: d.at}
		c.flows[key] = f
	}
	f.first = min(f.first, d.at)
	f.last = max(f.last, d.at)
	f.broadcast = f.broadcast || d.broadcast
	f.sent[sender].add(d)
	c.router.see(d, f, sender)
}

func (c *flowTable) forgetQuietHalf() {
	for _, f := range c.busiestFirst()[mostFlows/2:] {
		c.forgotten += f.packets()
		delete(c.flows, f.ends)
	}
}

func (c *flowTable) busiestFirst() []*flow {
	return slices.SortedFunc(maps.Values(c.flows), func(a, b *flow) int {
		if order := cmp.Or(cmp.Compare(b.packets(), a.packets()), cmp.Compare(b.last, a.last)); order != 0 {
			return order
		}
		return a.compare(b.ends)
	})
}
