package lab

import (
	"path/filepath"

	"saucerhunt/netplay"
	"saucerhunt/results"
	"saucerhunt/weapons"
)

const point = float64(weapons.Point)

// Result returns the figures of the games so far, which had that seed.
func (s *Sweep) Result(seed uint64) results.RangeSweep {
	result := results.RangeSweep{Games: s.sums.Games, Seed: seed, Axes: s.axes}
	for i, menu := range s.menus {
		result.Conditions = append(result.Conditions, s.sums.Conditions[i].result(menu.Games[0]))
	}
	for i, pair := range s.pairs {
		gain := s.sums.Pairs[i].Gain(point, s.sums.Conditions[pair[0]].Hits, pair[0] == pair[1])
		if i < len(s.menus) {
			result.Conditions[i].Gain = &gain
		}
		if s.isComparison() && pair[0] != pair[1] {
			result.Pairs = append(result.Pairs,
				results.Pair{Baseline: result.Conditions[pair[0]].Compensation, Policy: result.Conditions[pair[1]].Compensation, Gain: gain})
		}
	}
	results.Holm(result.Pairs)
	return result
}

func (t *tally) result(g netplay.Game) results.RangeCondition {
	config, network := g.Range.Config, g.Network.Effective()
	setting := results.RangeSetting{
		LatencyMS: network.LatencyMS, JitterMS: network.JitterMS, Loss: network.Loss, BurstLoss: network.BurstLoss, GapMS: network.GapMS,
		TargetPX: config.Range.TargetPX, SpeedPXPerS: config.Range.SpeedPXPerS, Path: string(config.Range.Path),
		Player: string(config.Player.Model), LeadLatency: config.Player.LeadLatency, Capped: g.Capped(),
	}
	if network.Trace != "" {
		setting.Trace = filepath.Base(network.Trace)
	}
	return results.RangeCondition{
		Compensation: string(g.Netplay.Compensation), Setting: setting, Shots: t.Shots, Hits: t.Hits, EndedEarly: t.EndedEarly,
		Points:          t.Points.Mean().Per(point).RestingOn(t.Hits),
		Targets:         t.Targets.Mean().RestingOn(t.Hits),
		Accuracy:        t.Accuracy.Estimate().RestingOn(min(t.Hits, t.Shots-t.Hits)),
		PointsPerTarget: t.PerTarget.Estimate().Per(point).RestingOn(t.Hits),
		RoundTripMS:     t.RoundTrip.Mean().Per(1000).Mean,
	}
}
