package game

import (
	"slices"
	"strings"

	"saucerhunt/internal/schema"
	"saucerhunt/uplink/link"
)

// A Venue is where a config is played, which decides whether some of its keys can act.
// The zero Venue is a headless game of Saucer Hunt.
type Venue struct {
	// Screen means that a person may see the game.
	Screen bool
	Server bool
}

// Needs returns what is missing for a key to have any effect, to follow the words
// "it needs", or "" if the key can act. The key is whole, as in "network.burst_ms".
func (c Config) Needs(key string, venue Venue) string {
	arcade := c.Arcade
	switch key {
	case "saucer.min_leg_ticks", "saucer.max_leg_ticks":
		return schema.Unless(c.Saucer.Variation > 0, "saucer.speed_variation above 0")
	case "arcade.waves":
		return schema.Unless(venue.Screen || arcade.WaveSpeedup > 0, "arcade.wave_speedup above 0")
	case "arcade.wave_speedup":
		return schema.Unless(arcade.Waves > 1, "arcade.waves above 1")
	case "arcade.saucers_per_wave":
		return schema.Unless(arcade.Waves > 1 && (venue.Screen || arcade.WaveSpeedup > 0), "arcade.waves above 1 and arcade.wave_speedup above 0")
	case "arcade.hits_per_multiplier":
		return schema.Unless(arcade.Streaks(), "arcade.max_multiplier above 1")
	case "arcade.centre_cells":
		return schema.Unless(arcade.CentreBonus > 0, "arcade.centre_bonus above 0")
	case "arcade.tell_ticks":
		return schema.Unless(venue.Screen, "a person to see the tell, which our AI players ignore")
	case "network.never_drop_ms":
		return schema.Unless(slices.ContainsFunc(c.Flows, func(f link.FlowConfig) bool { return f.NeverDrop }), "a flow with never_drop")
	case "pipeline.fps":
		usual := c.Pipeline
		usual.FPS = DefaultConfig().Pipeline.FPS
		return schema.Unless(c.Pipeline.Delay() > 0 || usual.Delay() > 0, "a response lag above 50 ms, from under 60 frames a second or another pipeline key")
	}
	switch table, _, _ := strings.Cut(key, "."); table {
	case "network":
		return c.Network.Needs(key, venue)
	case "netplay":
		return c.Netplay.Needs(key, venue)
	case "flow":
		return c.flowNeeds(key, venue)
	}
	return ""
}

func (c Config) flowNeeds(key string, venue Venue) string {
	for _, flow := range c.Flows {
		switch name, _ := strings.CutPrefix(key, "flow."+flow.Name+"."); name {
		case "size_bytes", "max_size_bytes":
			return c.Network.Needs("network.command_bytes", venue)
		case "burst_spacing_ms":
			return schema.Unless(flow.BurstCount > 1, "a burst_count above 1")
		case "worthless_after_ms":
			return schema.Unless(flow.WorthCurve == "", "no worth_curve or fit, which replaces it")
		case "latest_only":
			return schema.Unless(c.Network.Limited(), "something to wait for: a gap, a bitrate or a Mahimahi trace")
		}
	}
	return ""
}

// sharesPackets reports whether a packet can hold more than one command.
func (c NetworkConfig) sharesPackets() bool {
	return c.Effective().CommandsPerPacket > 1 || c.Repeats > 0
}

// Needs returns what a key of the [network] table lacks in order to act, or "".
func (c NetworkConfig) Needs(key string, venue Venue) string {
	switch key {
	case "network.latency_ms":
		if c.TracedLatency() {
			return "no network.trace, whose round trips replace it"
		}
		return schema.Unless(!c.Link.Typical(), "no network.link, which replaces it")
	case "network.jitter_ms", "network.loss":
		return schema.Unless(!c.Replaces(key), "no network.link, which replaces a value of 0")
	case "network.burst_ms":
		return schema.Unless(c.BurstLoss > 0, "network.burst_loss above 0")
	case "network.trace_step_ms":
		return schema.Unless(c.TracedLatency(), "a network.trace of round trips")
	case "network.trace_column", "network.trace_unit", "network.trace_where":
		return schema.Unless(c.Traced(), "a network.trace")
	case "network.header_bytes", "network.command_bytes":
		if venue.Server && key == "network.command_bytes" { // on a trace, a server counts the real bytes instead
			return schema.Unless(c.BitrateKbps > 0, "network.bitrate_kbps above 0")
		}
		return schema.Unless(c.CountsBytes() || c.PacketBytes > 0 && c.sharesPackets(), "something that counts bytes: network.bitrate_kbps above 0, or a Mahimahi network.trace")
	case "network.packet_bytes":
		return schema.Unless(c.sharesPackets(), "network.commands_per_packet above 1, network.repeats, or network.policy batch")
	case "network.evict":
		return schema.Unless(c.QueueLimit > 0, "network.queue_limit above 0")
	case "network.commands_per_packet":
		if c.Policy == Batch {
			return "a network.policy other than batch, which replaces it"
		}
		return schema.Unless(c.Uneven() || c.Limited(), "loss, jitter, a gap, a bitrate or a trace")
	case "network.repeats":
		return schema.Unless(c.Uneven() || c.Limited() || venue.Screen && venue.Server, "loss, jitter, a gap, a bitrate or a trace")
	case "network.longest_wait_ms":
		if !c.Limited() {
			return "something to wait for: network.gap_ms or network.bitrate_kbps above 0, or a Mahimahi network.trace"
		}
		return schema.Unless(c.Policy != FIFO, "a network.policy other than fifo, which sends the oldest first in any case")
	}
	return ""
}

// Needs returns what a key of the [netplay] table lacks in order to act, or "".
func (c NetplayConfig) Needs(key string, venue Venue) string {
	switch {
	case !venue.Server:
		return "a server: 'saucerhunt serve', or the target range"
	case key == "netplay.max_rewind_ms":
		return schema.Unless(c.Compensation.Rewinds() || venue.Screen && c.PlayersChoose, "netplay.compensation timewarp or both")
	case key == "netplay.players_choose", key == "netplay.overlay":
		return schema.Unless(venue.Screen, "a person who plays")
	}
	return ""
}
