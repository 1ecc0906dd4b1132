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

// Audition plays games 1, 2 and 1 again of a seed, and returns a digest of the first two. alike reports whether game 1
// was the same both times. A policy or a player fails that by being random, or by carrying something over.
func (g *Game) Audition(ctx context.Context, condition int, seed uint64) (digest []byte, alike bool, err error) {
	e, world := g.newEntrant(condition), game.NewBatchWorld()
	defer func() { err = errors.Join(err, e.close()) }()
	var games [][sha256.Size]byte
	for _, number := range []int{1, 2, 1} {
		if err := e.play(ctx, world, game.ID{Seed: seed, Number: number}); err != nil {
			return nil, false, err
		}
		var shots []byte
		for _, shot := range world.Record().Shots { // sweeps store this digest, so keep its form
			shots = fmt.Appendln(shots, shot.Weapon, shot.Fired, int64(shot.Wait), shot.Launch, shot.Outcome)
		}
		games = append(games, sha256.Sum256(shots))
	}
	return append(games[0][:], games[1][:]...), games[0] == games[2], nil
}
