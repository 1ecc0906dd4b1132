package link

import (
	"cmp"
	"math"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/uplink/wire"
)

// A Spec is a checked Config and its flows, in integer units. It never changes, so any number of links can share it.
type Spec struct {
	queue        uplink.Options
	wire         wire.Conditions
	commandBytes int
	longestWait  time.Duration
	flows        []flow
	plain        bool
	// metered means that a trace says when packets may leave.
	metered bool
	// uneven means that the wire does more than add its latency.
	uneven bool
}

// NewSpec numbers the background flows after the caller's own flows of commands, of which there are so many.
func NewSpec(c Config, commandFlows int, background []FlowConfig) Spec {
	c = c.Effective()
	s := Spec{
		queue: uplink.Options{
			Gap: numeric.FromMillis(c.GapMS), Bitrate: int64(math.Ceil(c.BitrateKbps * 1000)), Overhead: c.HeaderBytes,
			Limit: c.QueueLimit, PerPacket: c.CommandsPerPacket, Repeats: c.Repeats,
			PacketBytes: c.PacketBytes, Evict: c.Evict, NeverDropWait: numeric.FromMillis(c.NeverDropMS),
		},
		wire:         c.Wire(),
		metered:      c.hasOpportunities(),
		uneven:       c.Uneven(),
		commandBytes: c.CommandBytes,
		longestWait:  numeric.FromMillis(c.LongestWaitMS),
	}
	if len(background) > 0 {
		s.queue.Flows = make([]uplink.FlowOptions, commandFlows)
	}
	for i, f := range background {
		s.flows = append(s.flows, flowOf(uplink.Flow(commandFlows+i), f))
		options := uplink.FlowOptions{Name: f.Name, LatestOnly: f.LatestOnly, NeverDrop: f.NeverDrop, Worth: s.flows[i].worth[0].Impact}
		if f.Life() > 0 {
			options.Life = cmp.Or(f.Life()-s.wire.Latency, 1)
		}
		s.queue.Flows = append(s.queue.Flows, options)
	}
	s.plain = len(background) == 0 && !s.uneven && c.BitrateKbps == 0 && c.QueueLimit == 0 && c.CommandsPerPacket == 1 && c.Repeats == 0
	return s
}

// WithLatestOnly returns the spec in which a new command of one of the caller's flows replaces the one that waits.
func (s Spec) WithLatestOnly(flow uplink.Flow) Spec {
	flows := make([]uplink.FlowOptions, max(len(s.queue.Flows), int(flow)+1))
	copy(flows, s.queue.Flows)
	flows[flow].LatestOnly = true
	s.queue.Flows, s.plain = flows, false
	return s
}

// Queue returns the options of the link's queue under a policy. A nil policy is FIFO.
func (s *Spec) Queue(policy uplink.Policy) uplink.Options {
	options := s.queue
	options.Policy = policy
	if s.longestWait > 0 {
		options.Policy = uplink.LongestWait(policy, s.longestWait)
	}
	return options
}

// Plain means no flows, one command a packet, one gap and one latency for all, and nothing lost.
func (s *Spec) Plain() bool { return s.plain }

// Gap returns the least time between two packets.
func (s *Spec) Gap() time.Duration { return s.queue.Gap }

// Latency returns the usual one, which for a trace is its median.
func (s *Spec) Latency() time.Duration { return s.wire.Latency }

// Repeats returns in how many further packets each command is repeated.
func (s *Spec) Repeats() int { return s.queue.Repeats }

// Foresee returns the wire of a link that restarts with this seed, as it is up to a horizon.
func (s *Spec) Foresee(seed uint64, horizon time.Duration) *wire.Foresight {
	return wire.Foresee(&s.wire, wireSeed(seed), horizon)
}

// Wire returns what the network does to packets that have left.
func (c Config) Wire() wire.Conditions {
	c = c.Effective()
	conditions := wire.Conditions{
		Latency: numeric.FromMillis(c.LatencyMS), Jitter: numeric.FromMillis(c.JitterMS),
		Loss: c.Loss, BurstLoss: c.BurstLoss, Burst: numeric.FromMillis(c.BurstMS),
	}
	if c.Traced() {
		samples := c.Recording.Samples
		if step := numeric.FromMillis(c.TraceStepMS); step > 0 {
			samples.Step = step
		}
		conditions.Trace = samples
	}
	return conditions
}
