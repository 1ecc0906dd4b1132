package netplay

import (
	"strings"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/internal/schema"
)

// Needs returns what a key needs in order to have an effect, or "" if it has one. The range is always played through a server.
func (c RangeConfig) Needs(key string, venue game.Venue) string {
	venue.Server = true
	switch key {
	case "range.wobble":
		return schema.Unless(c.Range.Path == targetrange.NearlyStraight, "range.path nearly-straight")
	case "range.show_score", "range.show_targets", "range.show_time", "range.hit_mark_ms", "range.miss_mark_ms":
		return schema.Unless(venue.Screen, "a person to see it")
	case "player.lead_latency", "player.last_look_ms", "player.speed_error", "player.timing_error_ms", "player.aim_error_px":
		return schema.Unless(c.Player.Model == ai.MarksmanModel(ai.Human), "player.model human")
	case "netplay.timeout_s":
		return schema.Unless(venue.Screen || c.Network.Uneven(), "loss, jitter or a trace, without which no side falls silent")
	case "netplay.clock_tolerance_ms":
		skewed := c.Netplay.ClockSplit != DefaultRangeConfig().Netplay.ClockSplit
		return schema.Unless(venue.Screen || c.Network.Uneven() || skewed, "loss, jitter, a trace or another netplay.clock_split, without which no clock goes wrong")
	}
	if strings.HasPrefix(key, "netplay.") {
		return c.Netplay.Needs(key, venue)
	}
	return c.Network.Needs(key, venue)
}
