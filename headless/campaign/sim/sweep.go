// Package sim plays many games of Invasion on the runner, and gives their statistics.
package sim

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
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
	fingerprint, err := s.audition(options.Seed)
	if err != nil {
		return err
	}
	if err := s.Identify(fingerprint); err != nil {
		return err
	}
	s.Checkpoint = checkpoint
	return s.Runner.Play(ctx, plan)
}

// audition has each bot play games 1, 2 and 1 again, and returns a fingerprint of how they play. With no bots it is empty.
func (s *Sweep) audition(seed uint64) (fingerprint string, _ error) {
	var played, unrepeatable []string
	for _, g := range s.conditions {
		if !g.Config.PlayerIsBot() {
			continue
		}
		world, player := g.NewWorld(game.ID{}), g.NewPlayer()
		for _, number := range []int{1, 2, 1} {
			if err := world.Play(game.ID{Seed: seed, Number: number}, player); err != nil {
				return "", err
			}
			played = append(played, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, world.Inputs()))))
		}
		if n, name := len(played), g.Config.Player.Model; played[n-1] != played[n-3] && !slices.Contains(unrepeatable, name) {
			unrepeatable = append(unrepeatable, name)
		}
	}
	switch {
	case unrepeatable != nil:
		return runner.UnrepeatableFingerprint(unrepeatable), nil
	case played != nil:
		return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, played))), nil
	}
	return "", nil
}

func (s *Sweep) passScores(first int, tallies []*tally) error {
	for played := 0; s.EachGame != nil && played < len(tallies[0].scores); played++ {
		for i, t := range tallies {
			s.EachGame(first+played, i, t.scores[played])
		}
	}
	return nil
}
