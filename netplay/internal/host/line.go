package host

import (
	"math"
	"slices"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/netplay"
	"saucerhunt/netplay/internal/protocol"
	"saucerhunt/uplink/trace"
	"saucerhunt/uplink/wire"
)

// A line holds back one direction's messages. For each it draws a round trip
// from the link model, and adds half of what the real path lacks of that.
type line struct {
	conditions wire.Conditions
	wire       wire.Wire
	stream     chance.Stream
	count      uint64
	lastAt     time.Duration
	held       []heldMessage // in order of release
}

type heldMessage struct {
	protocol.Message
	until, added time.Duration
}

// heldLimit is more than either side fills at the longest latency.
const heldLimit = 4096

type direction uint64

const (
	up direction = iota
	down
)

// start gives both directions of a game the same bursts and the same place in a trace.
func (l *line) start(conditions wire.Conditions, game chance.Stream, way direction) {
	// Halves of two independent draws then add up to the jitter that was asked for.
	conditions.Jitter = time.Duration(float64(conditions.Jitter) * math.Sqrt2)
	if way == down && conditions.Trace != nil && conditions.Trace.Kind == trace.Mahimahi {
		conditions.Trace = nil // its send opportunities are the uplink's
	}
	l.conditions, l.stream = conditions, game.OfLink(0).Sub(2+uint64(way))
	l.wire.Start(&l.conditions, uint64(game.OfLink(0)))
}

// add returns the delay that it gives the message, which may be lost instead.
func (l *line) add(now, path time.Duration, m protocol.Message) time.Duration {
	if len(l.held) >= heldLimit {
		return 0
	}
	l.lastAt, l.count = l.wire.Opens(max(now, l.lastAt)), l.count+1
	arrival, arrives := l.wire.Carry(l.lastAt, uint64(l.stream.Sub(l.count)))
	if !arrives {
		return 0
	}
	until := l.lastAt + min(max(0, arrival-l.lastAt-path)/2, netplay.MaxLatency)
	i := len(l.held)
	for i > 0 && l.held[i-1].until > until {
		i--
	}
	l.held = slices.Insert(l.held, i, heldMessage{m, until, until - now})
	return until - now
}

func (l *line) due() time.Duration {
	if len(l.held) == 0 {
		return netplay.Never
	}
	return l.held[0].until
}

func (l *line) take() heldMessage {
	m := l.held[0]
	l.held = slices.Delete(l.held, 0, 1)
	return m
}
