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

// A delayLine delays the messages of one direction. For each it draws a round trip
// from the link model, subtracts the real path's, and adds half of the rest.
// On the way up, a message first waits for its bytes' turn on a Mahimahi trace.
type delayLine struct {
	conditions wire.Conditions
	wire       wire.Wire
	stream     chance.Stream
	count      uint64
	queue      []delayedMessage // in order of release
}

type delayedMessage struct {
	protocol.Message
	// until is when it is released. added is its whole delay, and queued the part spent waiting for a send opportunity.
	until, added, queued time.Duration
}

const (
	// delayLineLimit is the most messages in a line. Neither side reaches it, even at the longest latency.
	delayLineLimit = 4096
	// longestQueue is the longest that a message may wait for a trace's send opportunity.
	longestQueue = protocol.MaxLatency
)

type direction uint64

const (
	up direction = iota
	down
)

// start gives both directions of a game the same bursts and the same place in a trace.
func (l *delayLine) start(conditions wire.Conditions, game chance.Stream, way direction) {
	// Halves of two independent draws then add up to the jitter that was asked for.
	conditions.Jitter = time.Duration(float64(conditions.Jitter) * math.Sqrt2)
	if way == down && conditions.Trace != nil && len(conditions.Trace.Playback().Opportunities) > 0 {
		conditions.Trace = nil // its send opportunities are the uplink's
	}
	l.conditions, l.stream = conditions, game.OfLink(0).Sub(2+uint64(way))
	l.wire.Start(&l.conditions, uint64(game.OfLink(0)))
}

// add queues a message, whose size in bytes includes its headers, and returns its delay. It returns 0 if the message is lost.
func (l *delayLine) add(now, path time.Duration, m protocol.Message, bytes int) time.Duration {
	// A link with too little capacity drops what its queue has no room for, so its delay stays bounded.
	if len(l.queue) >= delayLineLimit || l.wire.Accepts(now) > now+longestQueue {
		return 0
	}
	l.count++
	delivery := l.wire.Send(now, wire.Packet{Key: uint64(l.stream.Sub(l.count)), Bytes: bytes})
	if delivery.Lost {
		return 0
	}
	until := delivery.Leaves + min(max(0, delivery.Arrives-delivery.Leaves-path)/2, protocol.MaxLatency)
	i := len(l.queue)
	for i > 0 && l.queue[i-1].until > until {
		i--
	}
	l.queue = slices.Insert(l.queue, i, delayedMessage{m, until, until - now, delivery.Leaves - now})
	return until - now
}

func (l *delayLine) due() time.Duration {
	if len(l.queue) == 0 {
		return link.Never
	}
	return l.queue[0].until
}

func (l *delayLine) take() delayedMessage {
	m := l.queue[0]
	l.queue = slices.Delete(l.queue, 0, 1)
	return m
}
