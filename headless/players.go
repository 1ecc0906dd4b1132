package headless

import (
	"context"
	"errors"

	"saucerhunt/ai"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/results"
)

// ComparePlayers plays the same games with each player, in place of the config's own, under the config's
// policy. The first is the baseline. It treats an interruption as Run does.
func ComparePlayers(ctx context.Context, config hunt.Config, players []ai.Model, options Options) (results.Comparison, error) {
	switch {
	case len(players) < 2:
		return results.Comparison{}, errors.New("a comparison needs at least two players")
	case options.Bound:
		return results.Comparison{}, errors.New("a comparison of players has no bound, since each player has its own")
	}
	e := experiment{reported: len(players), pairs: runner.Among(0, len(players)), byPlayer: true}
	for _, player := range players {
		config.Player.Model = player
		e.conditions = append(e.conditions, hunt.Condition{Name: string(player), Config: config})
	}
	runs, played, err := e.play(ctx, options)
	if runs == nil {
		return results.Comparison{}, err
	}
	comparison := results.Comparison{Runs: runs}
	for i, pair := range e.pairs {
		comparison.Pairs = append(comparison.Pairs,
			results.Pair{Baseline: runs[pair.Baseline].Player, Player: runs[pair.Rival].Player, Gain: looseGainOf(played, i)})
	}
	results.Holm(comparison.Pairs)
	for _, pair := range comparison.Pairs[:len(players)-1] {
		comparison.Differences = append(comparison.Differences,
			results.Difference{Baseline: pair.Baseline, Player: pair.Player, Gain: pair.Gain, PHolm: pair.PHolm, OtherPlayer: true})
	}
	return comparison, err
}
