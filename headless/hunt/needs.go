package hunt

import (
	"cmp"
	"slices"
	"strings"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
)

// Needs returns what is missing for a key to have any effect, as game.Config.Needs does, for the player's and calibration's keys too.
func (c Config) Needs(key string, venue game.Venue) string {
	policy := c.policy()
	table, _, _ := strings.Cut(key, ".")
	ranks := strings.HasSuffix(key, ".rank")
	if (table == "calibration" || ranks) && len(c.Weapons)+len(c.Flows) == 1 && policy.sendsAll {
		return "a second weapon or a flow, so that there is something to order"
	}
	if (key == "player.extra_lead_ticks" || key == "player.lead_latency") && c.PlayerIsBot() && !c.LearnsFromIdeal() {
		return "a player.model that is no bot"
	}
	switch key {
	case "player.reaction_ms", "player.speed_error", "player.timing_error_ms":
		return schema.Unless(c.Player.Model == ai.Human, "player.model human")
	case "player.same_tick_order":
		return schema.Unless(len(c.Weapons) > 1 && (venue.Screen || c.Player.Model != ai.Chooser), "two weapons or more, and a player.model that fires them together")
	case "player.lead_latency":
		return schema.Unless(c.Network.Effective().LatencyMS > 0 || c.Pipeline.Delay() > 0 || venue.Screen, "a latency above 0")
	case "calibration.seed":
		if policy.learnsPrices && (c.Saucer.DiesOnHit || c.Arcade.Streaks()) {
			return ""
		}
	case "calibration.model":
		return schema.Unless(usesModel(policy), "network.policy "+policiesThat(usesModel))
	case "calibration.two_point_ms":
		return schema.Unless(usesModel(policy) && c.Calibration.Model == TwoPoint, "calibration.model two-point, under network.policy "+policiesThat(usesModel))
	}
	switch {
	case table == "calibration":
		return schema.Unless(learns(policy), "a network.policy that learns: "+policiesThat(learns))
	case ranks:
		return schema.Unless(policy.usesRanks, "network.policy "+policiesThat(func(p Policy) bool { return p.usesRanks }))
	}
	return c.Config.Needs(key, venue)
}

func learns(p Policy) bool    { return p.learns > learnsNothing }
func usesModel(p Policy) bool { return p.learns == learnsLines || p.learns == learnsTuning }

// policiesThat names those that pass a test, the simplest first.
func policiesThat(passes func(Policy) bool) string {
	policies := lists.Where(Policies(), passes)
	slices.SortStableFunc(policies, func(a, b Policy) int { return cmp.Compare(a.learns, b.learns) })
	return prose.List(namesOf(policies), "or")
}
