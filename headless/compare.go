package headless

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/results"
	"saucerhunt/uplink"
)

// An Entrant is one side of a comparison: a policy and a player. What it leaves unset is the config's.
type Entrant struct {
	// Name is for the results. It defaults to the policy's.
	Name   string
	Policy game.PolicyName
	// NewPolicy takes the place of Policy, and NewPlayer that of the config's
	// player. Each is called for every worker, at any time. For results to be
	// repeatable, what they return must carry nothing from one game to the next.
	NewPolicy func(*game.Rules) uplink.Policy
	NewPlayer func(*game.Rules) ai.Player
}

// Compare plays the same games under each policy, in place of the config's own.
// The first is the baseline. To show where a gain comes from, it plays them all
// again with no gap, and again with saucers that survive hits.
//
// It treats an interruption as Run does.
func Compare(ctx context.Context, config Config, policies []game.PolicyName, options Options) (results.Comparison, error) {
	entrants := make([]Entrant, len(policies))
	for i, policy := range policies {
		entrants[i].Policy = policy
	}
	return CompareEntrants(ctx, config, entrants, options)
}

// CompareEntrants is Compare for policies and players of the caller's own. If one
// of them chooses a command or fires a weapon that does not exist, the error names the entrant.
func CompareEntrants(ctx context.Context, config Config, entrants []Entrant, options Options) (results.Comparison, error) {
	n := len(entrants)
	if n < 2 {
		return results.Comparison{}, errors.New("a comparison needs at least two policies")
	}
	j := job{reported: n}
	asConfigured := j.addVariant(config, entrants)
	for baseline := 1; baseline < n; baseline++ {
		for rival := baseline + 1; rival < n; rival++ {
			j.pairs = append(j.pairs, pair{baseline, rival})
		}
	}
	allPairs := j.pairs
	noGap, survive := asConfigured, asConfigured
	if variant := config; variant.Network.Limited() {
		variant.Network = variant.Network.Unlimited()
		noGap = j.addVariant(variant, entrants)
	}
	if variant := config; variant.Saucer.DiesOnHit {
		variant.Saucer.DiesOnHit = false
		survive = j.addVariant(variant, entrants)
	}

	outcome, err := j.do(ctx, options)
	if outcome.games == 0 {
		return results.Comparison{}, err
	}
	gain := func(i int) results.Gain { return outcome.gain(i, j.pairs[i], j.configs[j.pairs[i].baseline]) }
	comparison := results.Comparison{Runs: outcome.runs}
	for i, pair := range allPairs {
		comparison.Pairs = append(comparison.Pairs, results.Pair{Baseline: outcome.runs[pair.baseline].Policy, Policy: outcome.runs[pair.rival].Policy, Gain: gain(i)})
	}
	results.Holm(comparison.Pairs)
	for i, pair := range comparison.Pairs[:n-1] {
		comparison.Differences = append(comparison.Differences, results.Difference{
			Baseline: pair.Baseline, Policy: pair.Policy, Gain: pair.Gain, PHolm: pair.PHolm,
			NoGap: gain(noGap + i), SaucersSurvive: gain(survive + i),
			OtherPlayer: entrants[0].NewPlayer != nil || entrants[i+1].NewPlayer != nil,
		})
	}
	return comparison, err
}

// addVariant adds the config for each entrant, pairs each with the first, and
// returns the index of the first of those pairs.
func (j *job) addVariant(config Config, entrants []Entrant) int {
	baseline, firstPair := len(j.configs), len(j.pairs)
	for i, entrant := range entrants {
		own := config
		own.Network.Policy = cmp.Or(entrant.Policy, config.Network.Policy)
		if entrant.Name = cmp.Or(entrant.Name, string(own.Network.Policy)); entrant.NewPolicy != nil {
			own.Network.Policy = game.FIFO // so that nothing is learned for it
		}
		j.configs, j.entrants = append(j.configs, own), append(j.entrants, entrant)
		if i > 0 {
			j.pairs = append(j.pairs, pair{baseline: baseline, rival: baseline + i})
		}
	}
	return firstPair
}

func checkNames(entrants []Entrant) error {
	for i, entrant := range entrants {
		if slices.ContainsFunc(entrants[:i], func(other Entrant) bool { return other.Name == entrant.Name }) && (entrant.NewPolicy != nil || entrant.NewPlayer != nil) {
			return errors.New("two entrants are named " + entrant.Name + "; give each its own Name")
		}
	}
	return nil
}
