package sim

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/headless/netinfo"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
	"saucerhunt/results"
	"saucerhunt/weapons"
)

const point = float64(weapons.Point)

// Result returns the figures of the games so far, which had that seed.
func (s *Sweep) Result(seed uint64) results.RangeSweep {
	result := results.RangeSweep{Games: s.Games(), Seed: seed, Axes: s.axes, Warnings: s.Warnings()}
	for i, menu := range s.menus {
		result.Conditions = append(result.Conditions, s.Tallies()[i].result(menu.Games[0]))
	}
	for i, pair := range s.Pairs() {
		gain := results.GainOf(s.Differences()[i], point, s.Tallies()[pair.Baseline].Hits, pair.Baseline == pair.Rival)
		if i < len(s.menus) {
			result.Conditions[i].Gain = &gain
		}
		if s.isComparison() && pair.Baseline != pair.Rival {
			result.Pairs = append(result.Pairs,
				results.Pair{Baseline: result.Conditions[pair.Baseline].Compensation, Policy: result.Conditions[pair.Rival].Compensation, Gain: gain})
		}
	}
	results.Holm(result.Pairs)
	return result
}

// Warnings says where the conditions' networks are not what their keys suggest.
func (s *Sweep) Warnings() []string {
	return netinfo.SweepWarnings(s.axes, lists.Each(s.menus, func(menu netplay.Menu) game.NetworkConfig { return menu.Games[0].Network }))
}

func (t *tally) result(g netplay.Game) results.RangeCondition {
	config, roundTripMS := g.Range.Config, results.MeanOf(t.RoundTrip).Per(1000).Mean
	var measured time.Duration
	if roundTripMS.Defined() {
		measured = numeric.FromMillis(float64(roundTripMS))
	}
	setting := results.RangeSetting{
		Wire: netinfo.Wire(g.Network.Config), GapMS: g.Network.GapMS,
		TargetPX: config.Range.TargetPX, SpeedPXPerS: config.Range.SpeedPXPerS, Path: string(config.Range.Path),
		Player: string(config.Player.Model), LeadLatency: config.Player.LeadLatency, Capped: g.CappedAt(measured),
	}
	return results.RangeCondition{
		Compensation: string(g.Netplay.Compensation), Setting: setting, Shots: t.Shots, Hits: t.Hits, EndedEarly: t.EndedEarly,
		Points:          results.MeanOf(t.Points).Per(point).RestingOn(t.Hits),
		Targets:         results.MeanOf(t.Targets).RestingOn(t.Hits),
		Accuracy:        results.RatioOf(t.Accuracy).RestingOn(min(t.Hits, t.Shots-t.Hits)),
		PointsPerTarget: results.RatioOf(t.PerTarget).Per(point).RestingOn(t.Hits),
		RoundTripMS:     roundTripMS,
	}
}
