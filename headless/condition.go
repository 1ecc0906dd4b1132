package headless

import (
	"context"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink"
)

// An engine plays any game of one condition, one at a time. The record is good until the next.
type engine interface {
	play(context.Context, game.ID) (*game.Record, error)
}

// A condition is one resolved way to play: rules, player and policy.
type condition struct {
	weapons   int
	mostShots int // in one game: a rough measure of its cost
	newEngine func() engine
}

func newCondition(config Config, policy uplink.Policy) (condition, error) {
	rules, err := game.NewRules(config.Config)
	if err != nil {
		return condition{}, err
	}
	newPlayer, err := ai.New(config.Player, rules)
	if err != nil {
		return condition{}, err
	}
	return condition{
		weapons:   len(config.Weapons),
		mostShots: rules.MostShots(),
		newEngine: func() engine { return &aiEngine{game.NewWorld(rules, policy, game.ID{}), newPlayer()} },
	}, nil
}

type aiEngine struct {
	world  *game.World
	player ai.Player
}

func (e *aiEngine) play(ctx context.Context, id game.ID) (*game.Record, error) {
	return e.world.Record(), ai.Play(ctx, e.world, e.player, id)
}
