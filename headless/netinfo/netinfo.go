// Package netinfo is what reports of any game say about a config's network.
package netinfo

import (
	"fmt"
	"path/filepath"
	"slices"

	"saucerhunt/game"
	"saucerhunt/results"
	"saucerhunt/results/vary"
	"saucerhunt/uplink/link"
)

// Wire returns the figures that are in effect.
func Wire(network link.Config) results.Wire {
	n := network.Effective()
	wire := results.Wire{LatencyMS: n.LatencyMS, JitterMS: n.JitterMS, Loss: n.Loss, BurstLoss: n.BurstLoss, TraceLatency: n.TracedLatency()}
	if n.Link.Typical() {
		wire.Link = string(n.Link)
	}
	if n.Trace != "" {
		wire.Trace = filepath.Base(n.Trace)
	}
	return wire
}

// Link returns the whole link's figures that are in effect.
func Link(network link.Config) results.LinkSetting {
	n := network.Effective()
	return results.LinkSetting{
		Wire: Wire(n), GapMS: n.GapMS, PacketBytes: n.PacketBytes, Evict: n.Evict, BitrateKbps: n.BitrateKbps, CommandsPerPacket: n.CommandsPerPacket,
		Repeats: n.Repeats, QueueLimit: n.QueueLimit, LongestWaitMS: n.LongestWaitMS, Limited: n.Limited(),
	}
}

// Replaced reports whether, in any of a sweep's networks, the value of the key is not the one in effect.
func Replaced(key string, networks []game.NetworkConfig) bool {
	return slices.ContainsFunc(networks, func(network game.NetworkConfig) bool { return network.Replaces(key) })
}

// SweepWarnings names the axes that do nothing somewhere, and adds the warnings of the first network that has any.
func SweepWarnings(axes vary.Axes, networks []game.NetworkConfig) []string {
	var warnings []string
	for _, axis := range axes {
		if Replaced(axis.Key, networks) {
			warnings = append(warnings, fmt.Sprintf("In some conditions, network.link or network.trace replaces the value of %s.", axis.Key))
		}
	}
	warned := func(network game.NetworkConfig) bool { return network.Warnings() != nil }
	if first := slices.IndexFunc(networks, warned); first >= 0 {
		warnings = append(warnings, networks[first].Warnings()...)
		if slices.ContainsFunc(networks[first+1:], warned) {
			warnings[len(warnings)-1] += " Other conditions have such a warning too."
		}
	}
	return warnings
}
