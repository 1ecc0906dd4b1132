package headless

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/results"
	"saucerhunt/uplink"
)

// An Entrant is one side of a comparison: a policy and a player. What it leaves unset is the config's.
type Entrant struct {
	// Name is for the results. It defaults to the policy's.
	Name   string
	Policy game.PolicyName
	// NewPolicy takes the place of Policy, and NewPlayer that of the config's player. Each is
	// called from any goroutine, and must return a value that shares no state with the others.
	//
	// A player is kept from game to game, and so is a policy that is a game.Starter. Any other
	// policy is made anew for each game. Either may be a game.Failer, and is closed if it is an io.Closer.
	NewPolicy func(*game.Rules) uplink.Policy
	NewPlayer func(*game.Rules) ai.Player
}

// ErrNoBoundForBot is the error of asking for a bound when the player is an outside program.
var ErrNoBoundForBot = errors.New("there is no bound for a bot's games, since a bot may fire differently under each order of sending")

// Compare plays the same games under each policy, in place of the config's own.
// The first is the baseline. To show where a gain comes from, it plays them all
// again with no gap, and again with saucers that survive hits.
//
// It treats an interruption as Run does.
func Compare(ctx context.Context, config hunt.Config, policies []game.PolicyName, options Options) (results.Comparison, error) {
	entrants := make([]Entrant, len(policies))
	for i, policy := range policies {
		entrants[i].Policy = policy
	}
	return CompareEntrants(ctx, config, entrants, options)
}

// CompareEntrants compares as Compare does, and also takes policies and players of the caller's own. If one
// of them fails, or chooses a command or fires a weapon that does not exist, the error names the entrant.
func CompareEntrants(ctx context.Context, config hunt.Config, entrants []Entrant, options Options) (results.Comparison, error) {
	n := len(entrants)
	if n < 2 {
		return results.Comparison{}, errors.New("a comparison needs at least two policies")
	}
	if options.Bound && config.PlayerIsBot() {
		return results.Comparison{}, ErrNoBoundForBot
	}
	e := experiment{reported: n}
	e.addVariant(config, entrants, "")
	if err := checkNames(e.conditions); err != nil {
		return results.Comparison{}, err
	}
	e.pairs = runner.Among(0, n) // which starts with those that addVariant made
	allPairs := e.pairs
	hasWeapons := len(config.Weapons) > 0 // without which a gain can only be delay saved
	var variants causes
	if hasWeapons {
		variants = e.addCauses(config, entrants)
	}

	firstShare := len(e.pairs)
	if options.Bound {
		e.addBound(config)
	}

	runs, played, err := e.play(ctx, options)
	if runs == nil {
		return results.Comparison{}, err
	}
	gain := func(i int) results.Gain { return gainOf(played, i, e.conditions[e.pairs[i].Baseline].Config) }
	comparison := results.Comparison{Runs: runs}
	for i, pair := range allPairs {
		comparison.Pairs = append(comparison.Pairs, results.Pair{Baseline: runs[pair.Baseline].Policy, Policy: runs[pair.Rival].Policy, Gain: gain(i)})
	}
	results.Holm(comparison.Pairs)
	if options.Bound {
		e.reportBound(&comparison, played, firstShare)
	}
	for i, pair := range comparison.Pairs[:n-1] {
		difference := results.Difference{
			Baseline: pair.Baseline, Policy: pair.Policy, Gain: pair.Gain, PHolm: pair.PHolm,
			OtherPlayer: entrants[0].NewPlayer != nil || entrants[i+1].NewPlayer != nil,
		}
		if hasWeapons {
			difference.NoGap, difference.SaucersSurvive = gain(variants.noGap+i), gain(variants.survive+i)
		}
		if variants.hasNeither {
			difference.Neither = new(gain(variants.neither + i))
		}
		comparison.Differences = append(comparison.Differences, difference)
	}
	return comparison, err
}

// causes has the first pair of each variant that takes away a cause of gain. One that is the config itself has its pairs, which start at 0.
type causes struct {
	noGap, survive, neither int
	hasNeither              bool
}

func (e *experiment) addCauses(config hunt.Config, entrants []Entrant) (c causes) {
	noGap, survive := config, config
	noGap.Network.Config, survive.Saucer.DiesOnHit = config.Network.Unlimited(), false
	limited, dies := config.Network.Limited(), config.Saucer.DiesOnHit
	if limited {
		c.noGap = e.addVariant(noGap, entrants, "with no gap")
	}
	if dies {
		c.survive = e.addVariant(survive, entrants, "with saucers that survive hits")
	}
	// A policy that is not ours may drop what would have scored. What remains with neither cause shows that.
	c.hasNeither = dies && slices.ContainsFunc(entrants, func(entrant Entrant) bool { return entrant.NewPolicy != nil || entrant.on(config).Config.PolicyIsBot() })
	c.neither = c.survive
	if c.hasNeither && limited {
		noGap.Saucer.DiesOnHit = false
		c.neither = e.addVariant(noGap, entrants, "with no gap, and saucers that survive hits")
	}
	return c
}

func (entrant Entrant) on(config hunt.Config) hunt.Condition {
	c := hunt.Condition{Config: config, NewPolicy: entrant.NewPolicy, NewPlayer: entrant.NewPlayer}
	c.Config.Network.Policy = cmp.Or(entrant.Policy, config.Network.Policy)
	c.Name = cmp.Or(entrant.Name, string(c.Config.Network.Policy))
	if entrant.NewPolicy != nil {
		c.Config.Network.Policy = game.FIFO // so that the link is not that of batch
	}
	return c
}

// addVariant adds the config for each entrant, pairs each with the first, and
// returns the index of the first of those pairs.
func (e *experiment) addVariant(config hunt.Config, entrants []Entrant, where string) int {
	baseline, firstPair := len(e.conditions), len(e.pairs)
	for i, entrant := range entrants {
		c := entrant.on(config)
		c.Where = where
		e.conditions = append(e.conditions, c)
		if i > 0 {
			e.pairs = append(e.pairs, runner.Pair{Baseline: baseline, Rival: baseline + i})
		}
	}
	return firstPair
}

func checkNames(conditions []hunt.Condition) error {
	for i, c := range conditions {
		if slices.ContainsFunc(conditions[:i], func(other hunt.Condition) bool { return other.Name == c.Name }) && (c.NewPolicy != nil || c.NewPlayer != nil) {
			return errors.New("two entrants are named " + c.Name + "; give each its own Name")
		}
	}
	return nil
}
