package headless

import (
	"slices"
	"strings"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/schema"
)

// Needs is that of game.Config, for the player's and calibration's keys too.
func (c Config) Needs(key string, venue game.Venue) string {
	policyIs := func(names ...game.PolicyName) bool { return slices.Contains(names, c.Network.Policy) }
	table, _, _ := strings.Cut(key, ".")
	// The policies that follow curves may drop even a lone command.
	if ordering := table == "calibration" || strings.HasSuffix(key, ".rank"); ordering && len(c.Weapons)+len(c.Flows) == 1 && !needsCurves(c) {
		return "a second weapon or a flow, so that there is something to order"
	}
	switch key {
	case "player.reaction_ms", "player.speed_error", "player.timing_error_ms":
		return schema.Unless(c.Player.Model == ai.Human, "player.model human")
	case "player.same_tick_order":
		return schema.Unless(len(c.Weapons) > 1 && (venue.Screen || c.Player.Model != ai.Chooser), "two weapons or more, and a player.model that fires them together")
	case "player.lead_latency":
		return schema.Unless(c.Network.Effective().LatencyMS > 0 || c.Pipeline.Delay() > 0 || venue.Screen, "a latency above 0")
	case "calibration.model":
		return schema.Unless(policyIs(game.Priority, game.Tuned), "network.policy priority or tuned")
	case "calibration.two_point_ms":
		return schema.Unless(policyIs(game.Priority, game.Tuned) && c.Calibration.Model == TwoPoint, "calibration.model two-point, under network.policy priority or tuned")
	}
	switch {
	case table == "calibration":
		return schema.Unless(needsLines(c), "a network.policy that learns: priority, curve or tuned")
	case strings.HasSuffix(key, ".rank"):
		return schema.Unless(policyIs(game.Strict, game.Accumulator, game.Batch, game.Tuned), "network.policy strict, accumulator, batch or tuned")
	}
	return c.Config.Needs(key, venue)
}
