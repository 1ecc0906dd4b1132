// Package runner plays many games of any kind on all cores, and sums them exactly.
//
// Each game is played under all of some conditions or under none, so even an interrupted run is
// paired. Batches are collected in order, so the number of workers changes nothing.
package runner

import (
	"context"
	"runtime"

	"saucerhunt/game"
	"saucerhunt/results/exact"
	"saucerhunt/weapons"
)

// A Game is all that the runner knows of one kind of game, under some conditions.
type Game[T Tally[T]] interface {
	// NewTallies returns an empty tally for each condition.
	NewTallies() []T
	// NewWorker is called for each goroutine, at any time.
	NewWorker() Worker[T]
	// BatchSize returns how many games make a few milliseconds of work.
	BatchSize() int
}

// A Worker plays on one goroutine.
type Worker[T any] interface {
	// Play plays a game under every condition, and adds it to their tallies. Its error stops the work.
	Play(ctx context.Context, id game.ID, tallies []T) error
	// Close is called once, however the work ends.
	Close() error
}

// A Tally sums the games of one condition, in integers. Its JSON form is stored in a sweep's folder.
type Tally[T any] interface {
	Reset()
	Merge(other T)
	// Latest returns the points of the last game that a worker added.
	Latest() weapons.Points
}

// A Runner holds the sums of the games so far. It is not safe for concurrent use.
type Runner[T Tally[T]] struct {
	// EachBatch, if set, gets the tallies of each batch of games before they are added, and the number of its first game.
	EachBatch func(first int, tallies []T) error
	// Checkpoint, if set, is called whenever the sums have grown, and may read them.
	// Calls to both never overlap, but come from any goroutine. An error from either stops the work.
	Checkpoint func() error

	game        Game[T]
	pairs       []Pair
	fingerprint string
	auditions   []audition
	sums[T]
}

// sums has a tally for each condition, and the differences of each pair.
type sums[T Tally[T]] struct {
	first, games int
	tallies      []T
	differences  []exact.Paired
}

// New returns a runner of no games so far, which will compare the pairs game by game.
func New[T Tally[T]](g Game[T], pairs []Pair) *Runner[T] {
	return &Runner[T]{game: g, pairs: pairs, sums: sums[T]{tallies: g.NewTallies(), differences: make([]exact.Paired, len(pairs))}}
}

// Games returns how many games have been added.
func (r *Runner[T]) Games() int { return r.games }

// Tallies returns one for each condition.
func (r *Runner[T]) Tallies() []T { return r.tallies }

// Pairs returns those given to New.
func (r *Runner[T]) Pairs() []Pair { return r.pairs }

// Differences returns those in points of each pair.
func (r *Runner[T]) Differences() []exact.Paired { return r.differences }

// A Plan says which games to play.
type Plan struct {
	// Games are numbered from 1.
	First, Last int
	Seed        uint64
	// Workers is the number of goroutines; 0 means one for each core.
	Workers int
	// Batches, if above 0, is into how many the games are split.
	Batches int
	// Meter, if set, is advanced by each game of each condition.
	Meter *Meter
}

// Play adds the plan's games. After an error, or if the context ends, those added are still an unbroken run from the first.
func (r *Runner[T]) Play(ctx context.Context, plan Plan) error {
	games := int64(plan.Last - plan.First + 1)
	if games <= 0 {
		return nil
	}
	if plan.Workers == 0 {
		plan.Workers = runtime.GOMAXPROCS(0)
	}
	batches := int64(plan.Batches)
	if batches == 0 {
		const batchesPerWorker, mostGames = 8, 2000
		size := max(1, min(mostGames, int64(r.game.BatchSize()), games/int64(batchesPerWorker*plan.Workers)))
		batches = (games + size - 1) / size
	}
	firstOf := func(batch int) int { return plan.First + int(int64(batch)*games/batches) }
	start := func() tasks[sums[T]] {
		worker := r.game.NewWorker()
		play := func(ctx context.Context, batch int, into *sums[T]) error {
			return r.playBatch(ctx, worker, plan.Seed, firstOf(batch), firstOf(batch+1), into)
		}
		return tasks[sums[T]]{play, worker.Close}
	}
	return inOrder(ctx, int(batches), plan.Workers, start, func(batch *sums[T]) error { return r.collect(batch, plan.Meter) })
}

// playBatch plays the games from first up to, but not including, end. It reuses the batch's memory.
func (r *Runner[T]) playBatch(ctx context.Context, worker Worker[T], seed uint64, first, end int, batch *sums[T]) error {
	if batch.tallies == nil {
		batch.tallies, batch.differences = r.game.NewTallies(), make([]exact.Paired, len(r.pairs))
	}
	for _, tally := range batch.tallies {
		tally.Reset()
	}
	clear(batch.differences)
	batch.first, batch.games = first, end-first
	for number := first; number < end; number++ {
		if err := worker.Play(ctx, game.ID{Seed: seed, Number: number}, batch.tallies); err != nil {
			return err
		}
		for i, pair := range r.pairs {
			batch.differences[i].Add(int64(batch.tallies[pair.Baseline].Latest()), int64(batch.tallies[pair.Rival].Latest()))
		}
	}
	return nil
}

func (r *Runner[T]) collect(batch *sums[T], meter *Meter) error {
	if r.EachBatch != nil {
		if err := r.EachBatch(batch.first, batch.tallies); err != nil {
			return err
		}
	}
	r.merge(batch)
	meter.Advance(batch.games * len(batch.tallies))
	if r.Checkpoint == nil {
		return nil
	}
	return r.Checkpoint()
}

func (s *sums[T]) merge(other *sums[T]) {
	s.games += other.games
	for i, tally := range s.tallies {
		tally.Merge(other.tallies[i])
	}
	for i := range s.differences {
		s.differences[i].Merge(other.differences[i])
	}
}
