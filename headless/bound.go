package headless

import (
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/results"
)

// addBound adds the bound as the last condition, and pairs each reported one with it.
func (e *experiment) addBound(config hunt.Config) {
	config.Network.Policy = game.FIFO // so that the link is not that of batch, and nothing is learned
	for i := range e.reported {
		e.pairs = append(e.pairs, runner.Pair{Baseline: len(e.conditions), Rival: i})
	}
	e.conditions = append(e.conditions, hunt.Condition{Name: "bound", Config: config, Bound: true})
}

// reportBound gives the comparison its bound, and its share to each run that has the bound's link and player.
func (e *experiment) reportBound(comparison *results.Comparison, played *runner.Runner[*hunt.Tally], firstPair int) {
	last := len(e.conditions) - 1
	config := e.conditions[last].Config
	var hits int64 // the bound counts none, so its interval rests on the best run's
	for _, tally := range played.Tallies()[:e.reported] {
		hits = max(hits, tally.Hits())
	}
	obstacle, network := config.Inexact(), config.Network.Effective()
	comparison.Bound = &results.Bound{Points: inPoints(played.Tallies()[last].Points).RestingOn(hits), Exact: obstacle == "", Obstacle: obstacle}
	for i, c := range e.conditions[:e.reported] {
		// A bound for several commands a packet knows no gap, and so holds for packets of any size.
		otherPackets := c.Config.Network.Effective() != network && network.CommandsPerPacket == 1
		if c.NewPlayer != nil || otherPackets {
			continue
		}
		// The ratio is of the run's points less the bound's, to the bound's.
		share := results.RatioOf(played.Differences()[firstPair+i].Relative).RestingOn(played.Tallies()[i].Hits())
		share.Mean++
		comparison.Runs[i].ShareOfBound = &share
	}
}
