package link

import (
	"cmp"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink/wire"
)

// Config describes a link, as the [network] table of a config does.
type Config struct {
	LatencyMS float64 `toml:"latency_ms" range:"0,1000000000" doc:"Round trip, added to every command."`
	GapMS     float64 `toml:"gap_ms" range:"0,1000000000" doc:"Least time between two sends on the uplink."`

	JitterMS    float64 `toml:"jitter_ms" range:"0,60000" doc:"Standard deviation of each packet's latency. Packets can overtake each other."`
	Loss        float64 `toml:"loss" range:"0,1" doc:"Share of packets lost, each independently."`
	BurstLoss   float64 `toml:"burst_loss" range:"0,0.99" doc:"Share of the time during which every packet is lost."`
	BurstMS     float64 `toml:"burst_ms" optional:"true" range:"10,3600000" doc:"Mean length of such a burst."`
	Link        Name    `toml:"link" optional:"true" doc:"A typical link, in place of latency_ms, and of jitter_ms and loss if they are 0."`
	Trace       string  `toml:"trace" doc:"A file of round trips, in place of latency_ms, or of Mahimahi send opportunities. Relative to this file."`
	TraceStepMS float64 `toml:"trace_step_ms" range:"0,3600000" doc:"Time between that file's round trips. 0 goes by the file, or else takes a second."`

	TraceColumn string    `toml:"trace_column" optional:"true" doc:"Which column of a table holds the round trips. Without it, the header says."`
	TraceUnit   TraceUnit `toml:"trace_unit" optional:"true" doc:"Their unit, if the file does not say."`
	TraceWhere  string    `toml:"trace_where" optional:"true" doc:"Which rows or host to take, as COLUMN=VALUE, with commas between several."`

	BitrateKbps       float64 `toml:"bitrate_kbps" range:"0,10000000" doc:"The uplink's rate, which stretches the gap to fit each packet. 0 is unlimited."`
	HeaderBytes       int     `toml:"header_bytes" range:"0,65535" doc:"What each packet takes of that rate, or of a Mahimahi trace, beside its commands."`
	CommandBytes      int     `toml:"command_bytes" range:"0,65535" doc:"What each command takes of it. A flow has its own size."`
	CommandsPerPacket int     `toml:"commands_per_packet" optional:"true" range:"1,64" doc:"The most waiting commands that one packet takes, in the policy's order."`
	Repeats           int     `toml:"repeats" range:"0,16" doc:"In how many further packets each command is repeated, against loss."`
	QueueLimit        int     `toml:"queue_limit" range:"0,1000000" doc:"The most commands that may wait. A full queue drops newcomers. 0 is unlimited."`
	Evict             bool    `toml:"evict" optional:"true" doc:"Whether a full queue drops its least valuable command, which may not be the newcomer."`
	PacketBytes       int     `toml:"packet_bytes" optional:"true" range:"0,200000" doc:"The most bytes in a packet, with its header. 0 is unlimited."`
	NeverDropMS       float64 `toml:"never_drop_ms" optional:"true" range:"1,3600000" doc:"A message of a never_drop flow that has waited this long goes next. Without it, 1000."`
	LongestWaitMS     float64 `toml:"longest_wait_ms" range:"0,3600000" doc:"A command that has waited this long goes next, whatever the policy. 0 is never."`

	// Recording holds the file that Trace names. The link reads no files, so whoever loads the config sets it.
	Recording *Recording
}

// A TraceUnit is the unit of a trace's round trips. The empty one goes by the file.
type TraceUnit string

// Choices lists the valid units, but for the empty one.
func (TraceUnit) Choices() []string { return []string{"s", "ms", "us"} }

const defaultBurstMS = 200

// DefaultConfig returns a perfect link.
func DefaultConfig() Config {
	return Config{BurstMS: defaultBurstMS, Link: Custom, HeaderBytes: 28, CommandBytes: 12, CommandsPerPacket: 1}
}

// Effective returns the config with the figures of its typical link, or the
// median of its trace's round trips, in place of those that they override.
func (c Config) Effective() Config {
	if link, typical := c.Link.find(); typical {
		c.LatencyMS, c.JitterMS, c.Loss = link.LatencyMS, cmp.Or(c.JitterMS, link.JitterMS), cmp.Or(c.Loss, link.Loss)
	}
	if c.TracedLatency() {
		c.LatencyMS = numeric.Millis(c.Recording.median)
	}
	if c.BurstMS == 0 {
		c.BurstMS = defaultBurstMS
	}
	c.CommandsPerPacket = max(1, c.CommandsPerPacket)
	return c
}

// Replaces reports whether the value of a key, such as "network.loss", is not the one in effect.
func (c Config) Replaces(key string) bool {
	switch key {
	case "network.latency_ms":
		return c.Effective().LatencyMS != c.LatencyMS
	case "network.jitter_ms":
		return c.Effective().JitterMS != c.JitterMS
	case "network.loss":
		return c.Effective().Loss != c.Loss
	default:
		return false
	}
}

// SafePacketBytes is a size of packet that crosses the Internet whole.
const SafePacketBytes = 1200

// MostPerPacket is the limit of CommandsPerPacket.
const MostPerPacket = 64

// TracedLatency reports whether a trace sets the latency, and not the times at which packets may leave.
func (c Config) TracedLatency() bool {
	return c.Traced() && len(c.Recording.Samples.Opportunities) == 0
}

// Traced reports whether the link follows a recording.
func (c Config) Traced() bool { return c.Trace != "" && c.Recording != nil }

// Uneven reports whether packets can meet different fates.
func (c Config) Uneven() bool {
	c = c.Effective()
	return c.Loss > 0 || c.BurstLoss > 0 || c.JitterMS > 0 || c.Traced()
}

// CountsBytes reports whether the size of a packet makes a difference.
func (c Config) CountsBytes() bool { return c.BitrateKbps > 0 || c.hasOpportunities() }

func (c Config) hasOpportunities() bool { return c.Traced() && !c.TracedLatency() }

// Limited reports whether anything makes a packet wait for the one before.
func (c Config) Limited() bool { return c.GapMS > 0 || c.CountsBytes() }

// Spacing returns the mean time that a Mahimahi trace needs for a packet of one command, or 0 if there is none.
func (c Config) Spacing() time.Duration { return c.traceTime(c.HeaderBytes + c.CommandBytes) }

func (c Config) traceTime(packetBytes int) time.Duration {
	if !c.hasOpportunities() {
		return 0
	}
	times := c.Recording.Samples.Opportunities
	perOpportunity := max(1, times[len(times)-1]/time.Duration(len(times)))
	if c.Recording.Samples.OnePacketEach {
		return perOpportunity
	}
	return perOpportunity / wire.OpportunityBytes * time.Duration(packetBytes)
}

// Unlimited returns the network without all that Limited looks for.
func (c Config) Unlimited() Config {
	if c.hasOpportunities() {
		c.Trace, c.Recording = "", nil
	}
	c.GapMS, c.BitrateKbps = 0, 0
	return c
}

// Check covers each key's range, and the constraints between keys.
func (c Config) Check() error {
	if err := schema.CheckChanges("network", c, DefaultConfig()); err != nil {
		return err
	}
	switch {
	case c.Trace != "" && c.Recording == nil:
		return schema.Errorf("network.trace", "its file has not been read")
	case c.Link.Typical() && c.TracedLatency():
		return schema.Errorf("network.link", "gives the latency, and so does network.trace; remove one")
	}
	return nil
}

// WithWire returns the network with another's latency, jitter, loss and trace. Its uplink stays its own.
func (c Config) WithWire(of Config) Config {
	c.LatencyMS, c.JitterMS, c.Loss, c.BurstLoss, c.BurstMS = of.LatencyMS, of.JitterMS, of.Loss, of.BurstLoss, of.BurstMS
	c.Link, c.Trace, c.TraceStepMS, c.Recording = of.Link, of.Trace, of.TraceStepMS, of.Recording
	c.TraceColumn, c.TraceUnit, c.TraceWhere = of.TraceColumn, of.TraceUnit, of.TraceWhere
	return c
}

// WithoutReading returns the network without the keys that say how to read its
// trace's file, for storing beside the samples that were read.
func (c Config) WithoutReading() Config {
	c.TraceColumn, c.TraceUnit, c.TraceWhere = "", "", ""
	return c
}
