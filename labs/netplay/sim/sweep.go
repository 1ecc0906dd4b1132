package sim

import (
	"context"
	"fmt"

	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/headless"
	"saucerhunt/headless/runner"
	"saucerhunt/labs/netplay"
	"saucerhunt/results/vary"
)

const maxConditions = 10_000

// A Sweep plays the same games of the target range under each condition of a grid,
// and sums them exactly. It is not safe for concurrent use.
type Sweep struct {
	*runner.Runner[*tally]
	// EachGame, if set, gets every game's score under every condition, in order. Its error stops the work.
	EachGame func(number, condition int, score targetrange.Score) error

	axes  vary.Axes
	menus rangeGame
}

// NewSweep checks a config for each condition of the axes, in their order. Its error names the condition at fault.
func NewSweep(axes vary.Axes, configs []netplay.RangeConfig) (*Sweep, error) {
	if len(configs) != axes.Size() {
		return nil, fmt.Errorf("%d configs for a grid of %d conditions", len(configs), axes.Size())
	}
	if len(configs) > maxConditions {
		return nil, fmt.Errorf("%d conditions are more than the range's limit of %d; vary fewer values", len(configs), maxConditions)
	}
	s := &Sweep{axes: axes}
	for i, config := range configs {
		g, err := netplay.NewRange(config)
		if err != nil {
			return nil, fmt.Errorf("at %s: %w", axes.Describe(i), err)
		}
		s.menus = append(s.menus, netplay.NewMenu(g))
	}
	pairs := runner.Along(axes, game.CompensationKey)
	if s.isComparison() {
		pairs = append(pairs, runner.Among(1, len(configs))...)
	}
	s.Runner = runner.New(s.menus, pairs)
	s.EachBatch = s.passScores
	return s, nil
}

func (s *Sweep) isComparison() bool { return len(s.axes) == 1 && s.axes[0].Key == game.CompensationKey }

// Play adds the games from first to options.Games, and calls checkpoint, if that is set, each time it has added some.
func (s *Sweep) Play(ctx context.Context, first int, options headless.Options, checkpoint func() error) error {
	plan, err := options.Plan(first, len(s.menus))
	if err != nil {
		return err
	}
	s.Checkpoint = checkpoint
	return s.Runner.Play(ctx, plan)
}

// passScores calls EachGame with one game's scores. It relies on each batch being one game.
func (s *Sweep) passScores(number int, tallies []*tally) error {
	for i := 0; s.EachGame != nil && i < len(tallies); i++ {
		if err := s.EachGame(number, i, tallies[i].latest); err != nil {
			return err
		}
	}
	return nil
}
