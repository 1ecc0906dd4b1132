package sim

import (
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/netinfo"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

const point = float64(weapons.Point)

// Result returns the figures of the games so far, which had that seed.
func (s *Sweep) Result(seed uint64) results.InvasionSweep {
	result := results.InvasionSweep{Games: s.Games(), Seed: seed, Axes: s.axes, Compared: s.compared, Unrepeatable: s.Unrepeatable(), Warnings: s.Warnings()}
	for i, g := range s.conditions {
		result.Conditions = append(result.Conditions, s.Tallies()[i].result(g))
	}
	for i, pair := range s.Pairs() {
		gain := results.GainOf(s.Differences()[i], point, s.Tallies()[pair.Baseline].hits(), pair.Baseline == pair.Rival)
		if i < len(s.conditions) {
			result.Conditions[i].Gain = &gain
		}
		if !s.isComparison() || pair.Baseline == pair.Rival {
			continue
		}
		named := results.Pair{Baseline: string(s.axes.Value(pair.Baseline, 0)), Policy: string(s.axes.Value(pair.Rival, 0)), Gain: gain}
		if s.compared == hunt.PlayerKey {
			named.Policy, named.Player = "", named.Policy
		}
		result.Pairs = append(result.Pairs, named)
	}
	results.Holm(result.Pairs)
	return result
}

// Warnings says where the conditions' networks are not what their keys suggest.
func (s *Sweep) Warnings() []string {
	return netinfo.SweepWarnings(s.axes, lists.Each(s.conditions, func(g *campaign.Game) game.NetworkConfig { return g.Config.Link() }))
}

// ActionNames lists a condition's actions, as a Score has them.
func (s *Sweep) ActionNames(condition int) []string {
	return s.conditions[condition].Rules.ActionNames()
}

func (t *tally) result(g *campaign.Game) results.InvasionCondition {
	config, stage := g.Config, g.Rules.Stage
	c := results.InvasionCondition{
		Stage: config.Invasion.Stage, StageName: stage.Name, Policy: string(config.Network.Policy), Player: config.Player.Model, PlayerIsBot: config.PlayerIsBot(),
		Setting: results.InvasionSetting{LinkSetting: netinfo.Link(config.Link().Config), DropStale: config.Invasion.DropStale, VoicePerS: stage.VoicePerS},
		Points:  results.MeanOf(t.Points).Per(point), Bonus: results.MeanOf(t.Bonus).Per(point).RestingOn(t.Passes),
		Passed: results.MeanOf(t.Passed).RestingOn(min(t.Passes, t.Passed.Count()-t.Passes)),
		Uplink: results.Busyness{Sends: t.Sends, ContendedShare: results.Number(t.Contended) / results.Number(t.Sends), MaxDepth: t.MaxDepth},
	}
	if config.Network.Trace == "" {
		c.Setting.Trace, c.Setting.TunnelMS = "", stage.TunnelMS
	}
	var offered int64
	for i, name := range g.Rules.ActionNames() {
		a := &t.Actions[i]
		offered += a.Commands
		points := results.MeanOf(a.Points).Per(point)
		if invasion.Action(i) != g.Rules.Move() { // which is certain to score nothing
			points = points.RestingOn(a.Hits)
		}
		c.Actions = append(c.Actions, results.Action{
			Name: name, Commands: a.Commands, Hits: a.Hits, Lost: a.Lost, Dropped: a.Dropped, Points: points,
			Accuracy: results.RatioOf(a.Accuracy).RestingOn(min(a.Hits, a.Commands-a.Hits)), MeanWaitMS: results.Number(a.Wait.Value() / 1000),
		})
	}
	load := &c.Uplink.Load
	load.OfferedPerS = results.Number(float64(offered) / (float64(t.Ticks) * invasion.TickLength.Seconds()))
	load.CarriedPerS = results.Number(g.Rules.Network.Carries(float64(g.Rules.Network.CommandBytes)))
	load.Load = load.OfferedPerS / load.CarriedPerS
	const impacts = results.Number(link.ImpactsPerPoint)
	for i, line := range g.Lines {
		c.Lines = append(c.Lines, results.ActionLine{
			Action: c.Actions[i].Name, Intercept: results.Number(line.Base) / impacts, SlopePerMS: results.Number(line.PerSecond) / impacts / 1000,
		})
	}
	return c
}
