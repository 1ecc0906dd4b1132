package hunt

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"saucerhunt/game"
)

// This file plays single games of a condition, once the Game has learned.

// PlayOne returns the world after a game, and the knowledge that its replay needs.
func (g *Game) PlayOne(ctx context.Context, condition int, id game.ID) (*game.World, Knowledge, error) {
	e := g.newEntrant(condition)
	world := game.NewWorld(e.rules, nil, id)
	return world, e.knowledge, errors.Join(e.play(ctx, world, id), e.close())
}

// Digests plays some games of a seed in turn, with one player and one policy, and returns a digest of each.
func (g *Game) Digests(ctx context.Context, condition int, seed uint64, numbers ...int) (digests []string, err error) {
	e, world := g.newEntrant(condition), game.NewBatchWorld()
	defer func() { err = errors.Join(err, e.close()) }()
	for _, number := range numbers {
		if err := e.play(ctx, world, game.ID{Seed: seed, Number: number}); err != nil {
			return nil, err
		}
		var shots []byte
		for _, shot := range world.Record().Shots { // sweeps store this digest, so keep its form
			shots = fmt.Appendln(shots, shot.Weapon, shot.Fired, int64(shot.Wait), shot.Launch, shot.Outcome)
		}
		digests = append(digests, fmt.Sprintf("%x", sha256.Sum256(shots)))
	}
	return digests, nil
}
