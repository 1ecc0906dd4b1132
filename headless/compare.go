package headless

import (
	"context"
	"errors"

	"saucerhunt/game"
	"saucerhunt/results"
)

// Compare plays the same games under each policy, in place of the config's own.
// The first is the baseline. To show where a gain comes from, it plays them all
// again with no gap, and again with saucers that survive hits.
//
// It treats an interruption as Run does.
func Compare(ctx context.Context, config Config, policies []game.PolicyName, options Options) (results.Comparison, error) {
	if len(policies) < 2 {
		return results.Comparison{}, errors.New("a comparison needs at least two policies")
	}
	j := job{reported: len(policies)}
	asConfigured := j.addVariant(config, policies)
	noGap, survive := asConfigured, asConfigured
	if variant := config; variant.Network.GapMS != 0 {
		variant.Network.GapMS = 0
		noGap = j.addVariant(variant, policies)
	}
	if variant := config; variant.Saucer.DiesOnHit {
		variant.Saucer.DiesOnHit = false
		survive = j.addVariant(variant, policies)
	}

	outcome, err := j.do(ctx, options)
	if outcome.games == 0 {
		return results.Comparison{}, err
	}
	gain := func(i int) results.Gain { return outcome.gain(i, j.pairs[i], j.configs[j.pairs[i].baseline]) }
	comparison := results.Comparison{Runs: outcome.runs}
	for i, rival := range policies[1:] {
		comparison.Differences = append(comparison.Differences, results.Difference{
			Baseline:       string(policies[0]),
			Policy:         string(rival),
			Gain:           gain(asConfigured + i),
			NoGap:          gain(noGap + i),
			SaucersSurvive: gain(survive + i),
		})
	}
	return comparison, err
}

// addVariant adds the config under each policy, pairs each with the first, and
// returns the index of the first of those pairs.
func (j *job) addVariant(config Config, policies []game.PolicyName) int {
	baseline, firstPair := len(j.configs), len(j.pairs)
	for i, policy := range policies {
		config.Network.Policy = policy
		j.configs = append(j.configs, config)
		if i > 0 {
			j.pairs = append(j.pairs, pair{baseline: baseline, rival: baseline + i})
		}
	}
	return firstPair
}
