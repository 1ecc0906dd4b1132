// Package replay stores a played game as its config and its presses, from which
// the rules give back the whole of it.
package replay

import (
	"context"
	"fmt"
	"slices"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// A Replay is one game, which may have been left before its end.
type Replay struct {
	Config hunt.Config
	Game   game.ID
	// Knowledge is the weapons' lines as they were calibrated for this game, and whatever else its policy needs.
	Knowledge hunt.Knowledge
	// Inputs are the presses that fired, in order.
	Inputs []Input
	// Exits, if there are any, say when each command left the queue, in place of the config's policy.
	Exits []uplink.Exit
	// Ticks is how many ticks were played, and Points the score after them.
	Ticks  game.Tick
	Points weapons.Points
}

// An Input is a press of a weapon.
type Input struct {
	Tick   game.Tick
	Weapon weapons.ID
}

// Of records a world as far as it has been played, under any policy.
// It keeps that policy's choices if it looks at the game, or if the config's own would have made others.
func Of(config hunt.Config, id game.ID, knowledge hunt.Knowledge, world *game.World) Replay {
	r := Replay{Config: config, Game: id, Knowledge: knowledge.Needed(config), Ticks: world.Tick(), Points: world.Record().Points}
	for _, shot := range world.Record().Shots {
		if shot.Fired < r.Ticks {
			r.Inputs = append(r.Inputs, Input{Tick: shot.Fired, Weapon: shot.Weapon})
		}
	}
	r.Exits = slices.Clone(world.Exits())
	if !world.Observes() && r.ownPolicyAgrees() {
		r.Exits = nil
	}
	return r
}

// ownPolicyAgrees reports whether the config's policy makes the recorded choices.
func (r Replay) ownPolicyAgrees() bool {
	exits := r.Exits
	r.Exits = nil
	world, err := r.play(context.Background())
	return err == nil && slices.Equal(world.Exits(), exits)
}

// Policy returns one that makes the recorded game's choices.
func (r Replay) Policy() (uplink.Policy, error) {
	if len(r.Exits) > 0 {
		return uplink.Scheduled(r.Exits), nil
	}
	return r.Knowledge.Policy(r.Config.WithoutBots())
}

// Player returns a player who makes the recorded presses.
func (r Replay) Player() ai.Player { return &script{inputs: r.Inputs} }

type script struct {
	inputs []Input
	next   int
}

func (s *script) Start(game.ID) { s.next = 0 }

func (s *script) Act(view game.View) []weapons.ID {
	var presses []weapons.ID
	for ; s.next < len(s.inputs) && s.inputs[s.next].Tick <= view.Tick(); s.next++ {
		presses = append(presses, s.inputs[s.next].Weapon)
	}
	return presses
}

// Verify plays the game again, and returns an error unless every press fires
// and the score is the recorded one.
func (r Replay) Verify(ctx context.Context) error {
	world, err := r.play(ctx)
	if err != nil {
		return err
	}
	if points := world.Record().Points; points != r.Points {
		return fmt.Errorf("the presses score %v points, but %v were recorded", points.Float(), r.Points.Float())
	}
	return nil
}

func (r Replay) play(ctx context.Context) (*game.World, error) {
	rules, err := game.NewRules(r.Config.Config)
	if err != nil {
		return nil, err
	}
	policy, err := r.Policy()
	if err != nil {
		return nil, err
	}
	world, player := game.NewWorld(rules, policy, r.Game), r.Player()
	for ; world.Tick() < r.Ticks && !world.Over(); world.Step() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, weapon := range player.Act(world.View()) {
			if !world.Fire(weapon) {
				return nil, fmt.Errorf("the press on tick %d is of a weapon that was not ready", world.Tick())
			}
		}
	}
	return world, nil
}
