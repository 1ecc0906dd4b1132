package game

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink/trace"
	"saucerhunt/uplink/wire"
)

// NetworkConfig is the [network] table.
type NetworkConfig struct {
	LatencyMS float64    `toml:"latency_ms" range:"0,1000000000" doc:"Round trip, added to every command."`
	GapMS     float64    `toml:"gap_ms" range:"0,1000000000" doc:"Least time between two sends on the uplink."`
	Policy    PolicyName `toml:"policy" doc:"Which waiting command is sent next."`

	JitterMS    float64  `toml:"jitter_ms" range:"0,60000" doc:"Standard deviation of each packet's latency. Packets can overtake each other."`
	Loss        float64  `toml:"loss" range:"0,1" doc:"Share of packets lost, each independently."`
	BurstLoss   float64  `toml:"burst_loss" range:"0,0.99" doc:"Share of the time during which every packet is lost."`
	BurstMS     float64  `toml:"burst_ms" optional:"true" range:"10,3600000" doc:"Mean length of such a burst."`
	Link        LinkName `toml:"link" optional:"true" doc:"A typical link, in place of latency_ms, and of jitter_ms and loss if they are 0."`
	Trace       string   `toml:"trace" doc:"A file of round trips, in place of latency_ms, or of Mahimahi send opportunities. Relative to this file."`
	TraceStepMS float64  `toml:"trace_step_ms" range:"0,3600000" doc:"Time between that file's round trips. 0 goes by the file, or else takes a second."`

	TraceColumn string     `toml:"trace_column" optional:"true" doc:"Which column of a table holds the round trips. Without it, the header says."`
	TraceUnit   trace.Unit `toml:"trace_unit" optional:"true" doc:"Their unit, if the file does not say."`
	TraceWhere  string     `toml:"trace_where" optional:"true" doc:"Which rows or host to take, as COLUMN=VALUE, with commas between several."`

	BitrateKbps       float64 `toml:"bitrate_kbps" range:"0,10000000" doc:"The uplink's rate, which stretches the gap to fit each packet. 0 is unlimited."`
	HeaderBytes       int     `toml:"header_bytes" range:"0,65535" doc:"What each packet takes of that rate, or of a Mahimahi trace, beside its commands."`
	CommandBytes      int     `toml:"command_bytes" range:"0,65535" doc:"What each fire command takes of it."`
	CommandsPerPacket int     `toml:"commands_per_packet" optional:"true" range:"1,64" doc:"The most waiting commands that one packet takes, in the policy's order."`
	Repeats           int     `toml:"repeats" range:"0,16" doc:"In how many further packets each command is repeated, against loss."`
	QueueLimit        int     `toml:"queue_limit" range:"0,1000000" doc:"The most commands that may wait. A full queue drops newcomers. 0 is unlimited."`
	LongestWaitMS     float64 `toml:"longest_wait_ms" range:"0,3600000" doc:"A command that has waited this long goes next, whatever the policy. 0 is never."`

	// Recording holds the file that Trace names. The rules read no files, so whoever loads the config sets it.
	Recording *Recording
}

const defaultBurstMS = 200

func defaultNetwork() NetworkConfig {
	return NetworkConfig{Policy: FIFO, BurstMS: defaultBurstMS, Link: CustomLink, HeaderBytes: 28, CommandBytes: 12, CommandsPerPacket: 1}
}

// Effective returns the config with the figures of its typical link, or the
// median of its trace's round trips, in place of those that they override.
func (c NetworkConfig) Effective() NetworkConfig {
	if link, typical := c.Link.find(); typical {
		c.LatencyMS, c.JitterMS, c.Loss = link.LatencyMS, cmp.Or(c.JitterMS, link.JitterMS), cmp.Or(c.Loss, link.Loss)
	}
	if c.TracedLatency() {
		c.LatencyMS = numeric.Millis(c.Recording.median)
	}
	if c.Policy == Batch {
		c.CommandsPerPacket = mostPerPacket
	}
	if c.BurstMS == 0 {
		c.BurstMS = defaultBurstMS
	}
	c.CommandsPerPacket = max(1, c.CommandsPerPacket)
	return c
}

// Replaces reports whether the value of a key, such as "network.loss", is not the one in effect.
func (c NetworkConfig) Replaces(key string) bool {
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

const mostPerPacket = 64

// TracedLatency reports whether a trace sets the latency, and not the times at which packets may leave.
func (c NetworkConfig) TracedLatency() bool {
	return c.traced() && c.Recording.trace.Kind != trace.Mahimahi
}

func (c NetworkConfig) traced() bool { return c.Trace != "" && c.Recording != nil }

// CountsBytes reports whether the size of a packet makes a difference.
func (c NetworkConfig) CountsBytes() bool { return c.BitrateKbps > 0 || c.hasOpportunities() }

func (c NetworkConfig) hasOpportunities() bool { return c.traced() && !c.TracedLatency() }

// Limited reports whether anything makes a packet wait for the one before.
func (c NetworkConfig) Limited() bool { return c.GapMS > 0 || c.CountsBytes() }

// Spacing returns the mean time that a Mahimahi trace needs for a packet of one command, or 0 if there is none.
func (c NetworkConfig) Spacing() time.Duration {
	if !c.hasOpportunities() {
		return 0
	}
	times := c.Recording.trace.Opportunities
	perOpportunity := max(1, times[len(times)-1]/time.Duration(len(times)))
	if c.Recording.trace.OnePacketEach {
		return perOpportunity
	}
	return perOpportunity / wire.OpportunityBytes * time.Duration(c.HeaderBytes+c.CommandBytes)
}

// Unlimited returns the network without all that Limited looks for.
func (c NetworkConfig) Unlimited() NetworkConfig {
	if c.hasOpportunities() {
		c.Trace, c.Recording = "", nil
	}
	c.GapMS, c.BitrateKbps = 0, 0
	return c
}

// Warnings names the ways in which the network is not what its keys suggest.
func (c NetworkConfig) Warnings() []string {
	var warnings []string
	for i := 0; c.traced() && i < len(c.Recording.trace.Notes); i++ {
		// A second is every ping's default, and trace_step_ms leaves nothing to assume.
		if t := c.Recording.trace; t.Notes[i] != trace.StepAssumed || t.Kind != trace.Ping && c.TraceStepMS == 0 {
			warnings = append(warnings, "In network.trace: "+t.Notes[i])
		}
	}
	if c = c.Effective(); c.JitterMS == 0 {
		return warnings
	}
	latencies := []time.Duration{numeric.FromMillis(c.LatencyMS)}
	if c.TracedLatency() {
		latencies = c.Recording.spread
	}
	var cut, raised float64
	for _, latency := range latencies {
		z := latency.Seconds() * 1000 / c.JitterMS
		below := math.Erfc(z/math.Sqrt2) / 2
		cut += below / float64(len(latencies))
		raised += c.JitterMS * (math.Exp(-z*z/2)/math.Sqrt(2*math.Pi) - z*below) / float64(len(latencies))
	}
	const matters = 0.01
	if cut < matters {
		return warnings
	}
	return append(warnings, fmt.Sprintf("A jitter of %g ms is large for this latency: about %.0f%% of the draws are cut at zero delay, "+
		"which raises the mean by %.1f ms and narrows the spread.", c.JitterMS, 100*cut, raised))
}

// Check covers the constraints between keys, and not each key's range.
func (c NetworkConfig) Check() error {
	switch {
	case c.Trace != "" && c.Recording == nil:
		return schema.Errorf("network.trace", "its file has not been read")
	case c.Link.Typical() && c.TracedLatency():
		return schema.Errorf("network.link", "gives the latency, and so does network.trace; remove one")
	}
	return nil
}

// WithWire returns the network with another's latency, jitter, loss and trace. Its uplink stays its own.
func (c NetworkConfig) WithWire(of NetworkConfig) NetworkConfig {
	c.LatencyMS, c.JitterMS, c.Loss, c.BurstLoss, c.BurstMS = of.LatencyMS, of.JitterMS, of.Loss, of.BurstLoss, of.BurstMS
	c.Link, c.Trace, c.TraceStepMS, c.Recording = of.Link, of.Trace, of.TraceStepMS, of.Recording
	c.TraceColumn, c.TraceUnit, c.TraceWhere = of.TraceColumn, of.TraceUnit, of.TraceWhere
	return c
}

// WithoutReading returns the network without the keys that say how to read its
// trace's file, for storing beside the samples that were read.
func (c NetworkConfig) WithoutReading() NetworkConfig {
	c.TraceColumn, c.TraceUnit, c.TraceWhere = "", "", ""
	return c
}
