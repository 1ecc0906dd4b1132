package host

import (
	"math"
	"slices"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/wire"
)

// A line holds back one direction's messages. For each it draws a round trip
// from the link model, and adds half of what the real path lacks of that.
// On the way up, a message first waits for its bytes' turn on a Mahimahi trace.
type line struct {
	conditions wire.Conditions
	wire       wire.Wire
	stream     chance.Stream
	count      uint64
	held       []heldMessage // in order of release
}

type heldMessage struct {
	protocol.Message
	// added is its whole delay, of which it was queued so long for a send opportunity.
	until, added, queued time.Duration
}

const (
	// heldLimit is more than either side fills at the longest latency.
	heldLimit = 4096
	// longestQueue is how far ahead a trace's send opportunities may be full.
	longestQueue = protocol.MaxLatency
)

type direction uint64

const (
	up direction = iota
	down
)

// start gives both directions of a game the same bursts and the same place in a trace.
func (l *line) start(conditions wire.Conditions, game chance.Stream, way direction) {
	// Halves of two independent draws then add up to the jitter that was asked for.
	conditions.Jitter = time.Duration(float64(conditions.Jitter) * math.Sqrt2)
	if way == down && conditions.Trace != nil && len(conditions.Trace.Playback().Opportunities) > 0 {
		conditions.Trace = nil // its send opportunities are the uplink's
	}
	l.conditions, l.stream = conditions, game.OfLink(0).Sub(2+uint64(way))
	l.wire.Start(&l.conditions, uint64(game.OfLink(0)))
}

// add takes a message of so many bytes with its headers, and returns the delay that it gives it. It may be lost instead.
func (l *line) add(now, path time.Duration, m protocol.Message, bytes int) time.Duration {
	// A link with too little capacity drops what its queue has no room for, so its delay stays bounded.
	if len(l.held) >= heldLimit || l.wire.Accepts(now) > now+longestQueue {
		return 0
	}
	l.count++
	delivery := l.wire.Send(now, wire.Packet{Key: uint64(l.stream.Sub(l.count)), Bytes: bytes})
	if delivery.Lost {
		return 0
	}
	until := delivery.Leaves + min(max(0, delivery.Arrives-delivery.Leaves-path)/2, protocol.MaxLatency)
	i := len(l.held)
	for i > 0 && l.held[i-1].until > until {
		i--
	}
	l.held = slices.Insert(l.held, i, heldMessage{m, until, until - now, delivery.Leaves - now})
	return until - now
}

func (l *line) due() time.Duration {
	if len(l.held) == 0 {
		return link.Never
	}
	return l.held[0].until
}

func (l *line) take() heldMessage {
	m := l.held[0]
	l.held = slices.Delete(l.held, 0, 1)
	return m
}
