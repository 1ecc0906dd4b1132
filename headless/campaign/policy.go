package campaign

import (
	"slices"

	"saucerhunt/ai/defender"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// newPolicy returns a checked config's policy, for its rules. The lines are priority's. Curve plays a few games first.
func newPolicy(config Config, rules *invasion.Rules, lines []uplink.Line) (uplink.Policy, error) {
	// The shield ranks first, then the weapons by their damage, then the move, and then voice.
	var ranks []int64
	for _, weapon := range rules.Weapons {
		ranks = append(ranks, 4*int64(weapons.Point)+int64(weapon.Damage))
	}
	ranks = append(ranks, 2*slices.Max(ranks), 3*int64(weapons.Point), int64(weapons.Point))

	var policy uplink.Policy
	switch config.Network.Policy {
	case game.FIFO:
		policy = uplink.FIFO()
	case game.Strict, game.Batch:
		policy = uplink.Strict(ranks)
	case game.Accumulator:
		policy = uplink.Accumulator(ranks, invasion.TickLength)
	case game.Lookahead:
		policy = uplink.Lookahead(uplink.LookaheadOptions{DiscountPercent: 10, Spacing: rules.Network.Spacing()})
	case game.Priority:
		policy = uplink.Priority(lines)
	case game.Curve:
		policy = uplink.BestOrder(uplink.Forecast{Curves: calibrate(config, rules), Spacing: rules.Network.Spacing()})
	default:
		return nil, schema.Errorf(game.PolicyKey, "%s cannot play Invasion", config.Network.Policy)
	}
	if config.Invasion.DropStale {
		policy = droppingStale{policy}
	}
	return policy, nil
}

// droppingStale follows another policy, but first drops each command that is past its own deadline.
type droppingStale struct{ follows uplink.Policy }

func (p droppingStale) Choose(backlog uplink.Backlog) uplink.Choice {
	for i := range backlog.Waiting {
		if deadline := backlog.Waiting[i].Deadline; deadline > 0 && backlog.Now > deadline {
			return uplink.Choice{Index: i, Drop: true}
		}
	}
	return p.follows.Choose(backlog)
}

// Calibration looks at waits of 0 to so many ticks.
const longestWait game.Tick = 15

// calibrate returns each action's expected impact against its wait in the queue, by the paper's method. The good player plays
// the stage on an idle link, from a seed of its own. A command counts with its worth for as long as it would still have been in time.
//
// That method gives a move nothing, since it scores nothing. So a move's worth is the config's, and falls along a line.
func calibrate(config Config, rules *invasion.Rules) []uplink.Curve {
	const games, seed = 6, 2_000_000_011
	idle := config.Config
	idle.Stages = []invasion.Stage{config.Stage()}
	idle.Invasion.Stage, idle.Stages[0].TunnelMS, idle.Stages[0].VoicePerS = 1, 0, 0
	idle.Network = game.NetworkConfig{Config: invasion.DefaultConfig().Network.Config}
	idle.Network.LatencyMS = rules.Network.LatencyMS
	idle.Network.GapMS, idle.Network.BitrateKbps, idle.Network.JitterMS, idle.Network.Loss, idle.Network.BurstLoss = 0, 0, 0, 0, 0
	idleRules, err := invasion.NewRules(idle)
	if err != nil {
		panic("campaign: a checked config is invalid on an idle link: " + err.Error())
	}

	sums, counts := make([][longestWait + 1]weapons.Points, rules.Move()), make([]weapons.Points, rules.Move())
	world := invasion.NewWorld(idleRules, nil, game.ID{})
	for number := 1; number <= games; number++ {
		_ = world.Play(game.ID{Seed: seed, Number: number}, defender.New(defender.Good)) // a model cannot fail
		for _, c := range world.Record().Commands[1:] {
			if c.Action == rules.Move() {
				continue
			}
			counts[c.Action]++
			for wait := game.Tick(0); wait <= min(longestWait, c.Slack-rules.Latency); wait++ {
				sums[c.Action][wait] += c.Worth
			}
		}
	}

	curves := make([]uplink.Curve, len(sums))
	for action := range sums {
		for wait, sum := range sums[action] {
			impact := uplink.Impact(sum/max(1, counts[action])) * invasion.ImpactsPerPoint
			curves[action] = append(curves[action], uplink.Point{Delay: invasion.TimeOf(game.Tick(wait)), Impact: impact})
		}
	}
	// A move keeps a little, or curve would drop it.
	curves = append(curves, uplink.Curve{{Impact: uplink.Impact(rules.MoveWorth)*invasion.ImpactsPerPoint + 1}, {Delay: invasion.TimeOf(longestWait), Impact: 1}})
	for _, voice := range rules.Voice {
		latency := numeric.FromMillis(rules.Network.LatencyMS)
		curves = append(curves, uplink.Curve{{Impact: voice.Curve().At(latency)}, {Delay: max(1, voice.Life()-latency)}})
	}
	return curves
}

// lineOf returns the least-squares line of a curve, over the waits of calibration.
func lineOf(curve uplink.Curve) uplink.Line {
	const n = uplink.Impact(longestWait + 1)
	var sum, moment, spread uplink.Impact
	for wait := range longestWait + 1 {
		impact, twiceFromMean := curve.At(invasion.TimeOf(wait)), uplink.Impact(2*wait-longestWait)
		sum, moment, spread = sum+impact, moment+impact*twiceFromMean, spread+twiceFromMean*twiceFromMean
	}
	perTick := 2 * moment / spread
	return uplink.Line{Base: sum/n - perTick*uplink.Impact(longestWait)/2, PerSecond: perTick * 1000 / uplink.Impact(invasion.TickLength.Milliseconds())}
}
