// Package sim plays many games of Invasion on the runner, and gives their statistics.
package sim

import (
	"context"
	"crypto/sha256"
	"fmt"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/lists"
	"saucerhunt/results/vary"
)

const maxConditions = 2000

// A Sweep plays the same games under each condition of a grid, and sums them exactly. It is not safe for concurrent use.
type Sweep struct {
	*runner.Runner[*tally]
	// EachGame, if set, gets every game's score under every condition, in order.
	EachGame func(number, condition int, score Score)

	axes       vary.Axes
	compared   string
	conditions conditions
}

// NewSweep checks a config for each condition of the axes, in their order. Its error names the condition at fault.
// Gains are paired along the policy, or else along the player.
func NewSweep(axes vary.Axes, configs []campaign.Config) (*Sweep, error) {
	compared := game.PolicyKey
	if axes.Index(compared) < 0 {
		compared = hunt.PlayerKey
	}
	return NewSweepAlong(compared, axes, configs)
}

// NewSweepAlong pairs the gains along any axis.
func NewSweepAlong(compared string, axes vary.Axes, configs []campaign.Config) (*Sweep, error) {
	if len(configs) != axes.Size() {
		return nil, fmt.Errorf("%d configs for a grid of %d conditions", len(configs), axes.Size())
	}
	if len(configs) > maxConditions {
		return nil, fmt.Errorf("%d conditions are more than Invasion's limit of %d; vary fewer values", len(configs), maxConditions)
	}
	s := &Sweep{axes: axes, compared: compared}
	for i, config := range configs {
		g, err := campaign.New(config)
		if err != nil {
			return nil, fmt.Errorf("at %s: %w", axes.Describe(i), err)
		}
		s.conditions = append(s.conditions, g)
	}
	pairs := runner.Along(axes, compared)
	if s.isComparison() {
		pairs = append(pairs, runner.Among(1, len(configs))...)
	}
	s.Runner = runner.New(s.conditions, pairs)
	s.EachBatch = s.passScores
	return s, nil
}

func (s *Sweep) isComparison() bool { return len(s.axes) == 1 && s.axes[0].Key == s.compared }

// Play adds the games from first to options.Games, and calls checkpoint, if that is set, each time it has added some.
func (s *Sweep) Play(ctx context.Context, first int, options headless.Options, checkpoint func() error) error {
	plan, err := options.Plan(first, len(s.conditions))
	if err != nil {
		return err
	}
	for _, g := range s.conditions {
		if err := g.Config.CheckPrograms(); err != nil && first > options.Games {
			return nil // there is no game to add, so no program is needed
		} else if err != nil {
			return err
		}
	}
	s.Checkpoint = checkpoint
	return s.PlayEntrants(ctx, plan, lists.Each(s.conditions, entrantOf))
}

func entrantOf(g *campaign.Game) runner.Entrant {
	if !g.Config.PlayerIsBot() {
		return runner.Entrant{}
	}
	digests := func(_ context.Context, seed uint64, numbers ...int) (digests []string, _ error) {
		world, player := g.NewWorld(game.ID{}), g.NewPlayer()
		for _, number := range numbers {
			if err := world.Play(game.ID{Seed: seed, Number: number}, player); err != nil {
				return nil, err
			}
			digests = append(digests, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, world.Inputs()))))
		}
		return digests, nil
	}
	return runner.Entrant{Names: []string{g.Config.Player.Model}, HasBot: true, Digests: digests}
}

func (s *Sweep) passScores(first int, tallies []*tally) error {
	for played := 0; s.EachGame != nil && played < len(tallies[0].scores); played++ {
		for i, t := range tallies {
			s.EachGame(first+played, i, t.scores[played])
		}
	}
	return nil
}
