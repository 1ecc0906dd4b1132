package game

import (
	"math"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/uplink/wire"
)

// link is a NetworkConfig in integer units.
type link struct {
	queue       uplink.Options
	wire        wire.Conditions
	commandSize int
	longestWait time.Duration
	// plain means one command a packet, one gap and one latency for all, and nothing lost.
	plain bool
}

func (c NetworkConfig) link(flows int) link {
	c = c.Effective()
	l := link{
		queue: uplink.Options{
			Gap: numeric.FromMillis(c.GapMS), Bitrate: int64(math.Ceil(c.BitrateKbps * 1000)), Overhead: c.HeaderBytes,
			Limit: c.QueueLimit, PerPacket: c.CommandsPerPacket, Repeats: c.Repeats,
		},
		wire:        wire.Conditions{Latency: numeric.FromMillis(c.LatencyMS), Jitter: numeric.FromMillis(c.JitterMS), Loss: c.Loss, BurstLoss: c.BurstLoss, Burst: numeric.FromMillis(c.BurstMS)},
		commandSize: c.CommandBytes,
		longestWait: numeric.FromMillis(c.LongestWaitMS),
	}
	if c.traced() {
		l.wire.Trace = new(*c.Recording.trace)
		if step := numeric.FromMillis(c.TraceStepMS); step > 0 {
			l.wire.Trace.Step = step
		}
	}
	l.plain = flows == 0 && !c.traced() && c.JitterMS == 0 && c.Loss == 0 && c.BurstLoss == 0 &&
		c.BitrateKbps == 0 && c.QueueLimit == 0 && c.CommandsPerPacket == 1 && c.Repeats == 0
	return l
}

func (l *link) under(policy uplink.Policy) uplink.Options {
	options := l.queue
	if options.Policy = policy; l.longestWait > 0 {
		options.Policy = uplink.LongestWait(policy, l.longestWait)
	}
	return options
}

// Uplink returns the network's queue under a policy, for a client that keeps its own.
func (c NetworkConfig) Uplink(policy uplink.Policy) uplink.Options {
	return new(c.link(0)).under(policy)
}

// Wire returns what the network does to packets that have left.
func (c NetworkConfig) Wire() wire.Conditions { return c.link(0).wire }
