package headless

import (
	"context"

	"saucerhunt/game"
)

// Each is for games that this package does not know. It has play play the games
// from first to options.Games, on all cores, and hands their outcomes to collect
// one at a time and in order. After an error, those collected are still an
// unbroken run from first. It ignores options.EachRow.
func Each[Outcome any](
	ctx context.Context, first int, options Options,
	play func(context.Context, game.ID) (Outcome, error),
	collect func(game.ID, Outcome) error,
) error {
	if err := options.check(); err != nil || first > options.Games {
		return err
	}
	id := func(task int) game.ID { return game.ID{Seed: options.Seed, Number: first + task} }
	work := func(ctx context.Context, task int, outcome *Outcome) (err error) {
		*outcome, err = play(ctx, id(task))
		return err
	}
	games := options.Games - first + 1
	meter := meter{report: options.Progress, Progress: Progress{Total: int64(games)}}
	return inOrder(ctx, games, options.workers(), func() func(context.Context, int, *Outcome) error { return work }, func(outcome *Outcome) error {
		defer meter.advance(1)
		return collect(id(int(meter.Done)), *outcome)
	})
}
