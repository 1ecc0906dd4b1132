package headless

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/vary"
)

// maxRows is the most that a sweep's conditions times its weapons may come to.
const maxRows = 100_000

// maxFlowRows is the same for flows alone, each of which keeps the spread of its ages.
const maxFlowRows = 2000

// A Sweep plays the same games under each condition of a grid, and sums them.
// The sums are exact, so games may be played in any parts, and on any machines.
// It is not safe for concurrent use.
type Sweep struct {
	*runner.Runner[*hunt.Tally]
	axes       vary.Axes
	conditions []hunt.Condition
	// compared is the key along which gains are paired, if it is varied.
	compared string
	game     *hunt.Game
}

// NewSweep checks a config for each condition of the axes, in their order, and
// returns a sweep of no games so far. Its error names the condition at fault.
func NewSweep(axes vary.Axes, configs []hunt.Config) (*Sweep, error) {
	return newSweep(axes, lists.Each(configs, func(config hunt.Config) hunt.Condition { return hunt.Condition{Config: config} }))
}

// NewSweepOfEntrants returns a sweep in which each entrant plays each condition of the axes, which must not vary the policy.
// The entrants' names become the values of a last axis, network.policy, and the first is the baseline of the gains.
func NewSweepOfEntrants(axes vary.Axes, configs []hunt.Config, entrants []Entrant) (*Sweep, error) {
	if axes.Index(game.PolicyKey) >= 0 || len(entrants) == 0 || len(configs) == 0 {
		return nil, errors.New("a sweep of entrants needs an entrant and a config, and axes that do not vary " + game.PolicyKey)
	}
	var conditions []hunt.Condition
	for _, config := range configs {
		conditions = append(conditions, lists.Each(entrants, func(entrant Entrant) hunt.Condition { return entrant.on(config) })...)
	}
	first := conditions[:len(entrants)]
	if err := checkNames(first); err != nil {
		return nil, err
	}
	names := lists.Each(first, func(c hunt.Condition) string { return c.Name })
	return newSweep(slices.Concat(axes, vary.Only(game.PolicyKey, names)), conditions)
}

func newSweep(axes vary.Axes, conditions []hunt.Condition) (*Sweep, error) {
	if len(conditions) == 0 || len(conditions) != axes.Size() {
		return nil, fmt.Errorf("%d configs for a grid of %d conditions", len(conditions), axes.Size())
	}
	if weapons := len(conditions[0].Config.Weapons); len(conditions)*weapons > maxRows {
		return nil, fmt.Errorf("%d conditions of %d weapons are more than the limit of %d rows; vary fewer values", len(conditions), weapons, maxRows)
	}
	if c := conditions[0].Config; len(c.Weapons) == 0 && len(conditions)*len(c.Flows) > maxFlowRows {
		return nil, fmt.Errorf("%d conditions of %d flows are more than the limit of %d rows; vary fewer values", len(conditions), len(c.Flows), maxFlowRows)
	}
	g := &hunt.Game{Brief: true}
	for i, c := range conditions {
		if ownNames(c) != nil {
			c.Where = "at " + axes.Describe(i)
		}
		if err := g.Add(c); err != nil {
			return nil, fmt.Errorf("at %s: %w", axes.Describe(i), err)
		}
	}
	compared := game.PolicyKey
	if axes.Index(compared) < 0 && slices.ContainsFunc(conditions, func(c hunt.Condition) bool { return c.Config.PlayerIsBot() }) {
		compared = hunt.PlayerKey
	}
	return &Sweep{Runner: runner.New(g, runner.Along(axes, compared)), axes: axes, conditions: conditions, compared: compared, game: g}, nil
}

// Play adds the games from first to options.Games. Each time it has added some,
// it calls checkpoint, if that is set, which may read the sweep. After an error,
// the games added are still an unbroken run from first. It ignores options.EachRow.
// Even with no game to add, it checks that any bots play as they did.
func (s *Sweep) Play(ctx context.Context, first int, options Options, checkpoint func() error) error {
	plan, err := options.Plan(first, len(s.conditions))
	if err != nil || first > options.Games && !s.runsBots() {
		return err
	}
	if err := s.game.Learn(ctx, plan.Workers, plan.Meter); err != nil {
		return err
	}
	s.Checkpoint = checkpoint
	return s.PlayEntrants(ctx, plan, entrantsOf(s.game, s.conditions))
}

// runsBots reports whether the sweep has bots, and their programs.
func (s *Sweep) runsBots() bool {
	return slices.ContainsFunc(s.conditions, func(c hunt.Condition) bool {
		return (c.Config.PlayerIsBot() || c.Config.PolicyIsBot()) && c.Config.CheckPrograms() == nil
	})
}

// Result returns the figures of the games so far, which had that seed. Each
// condition's are those that Run gives for its config and the same games.
func (s *Sweep) Result(seed uint64) results.Sweep {
	result := results.Sweep{Games: s.Games(), Seed: seed, Axes: s.axes, Compared: s.compared, Unrepeatable: s.Unrepeatable(), Warnings: s.Warnings()}
	result.Conditions = make([]results.Condition, len(s.conditions))
	for i := range s.conditions {
		config, tally, condition := s.conditions[i].Config, s.Tallies()[i], &result.Conditions[i]
		for w, weapon := range config.Weapons {
			condition.Weapons = append(condition.Weapons, sweptWeaponOf(weapon, &tally.Weapons[w]))
		}
		if len(config.Weapons) == 1 {
			condition.Points = condition.Weapons[0].Points
		} else {
			condition.Points = pointsOf(tally)
		}
		if condition.Flows = flowsOf(config, tally); condition.Flows != nil {
			condition.Load = loadOf(config, tally)
			condition.Worth, condition.Both = totalWorthOf(config, tally)
		}
		switch {
		case s.Pairs() == nil:
		case s.compared == hunt.PlayerKey:
			condition.Gain = new(looseGainOf(s.Runner, i))
		default:
			condition.Gain = new(gainOf(s.Runner, i, config))
		}
		result.LearnedFromIdeal = result.LearnedFromIdeal || config.LearnsFromIdeal()
	}
	return result
}
