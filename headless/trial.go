package headless

import (
	"context"

	"saucerhunt/game"
	"saucerhunt/results"
	"saucerhunt/weapons"
)

// A trial plays the same games under each of its conditions. A game is played
// under all of them or none, so even an interrupted trial is paired.
type trial struct {
	conditions []condition
	pairs      []pair
	// It plays so many games, from the one after those skipped.
	skipped, games int
	seed           uint64
	workers        int
	meter          *meter
	// brief leaves out what only a run reports, which lets solos take their shortcut.
	brief bool
	// afterBatch, if set, is called whenever the totals have grown. Its error stops the work.
	afterBatch func() error
	// eachScore, if set, gets the weapons' scores of the first so many conditions, in order.
	eachScore        func(weaponScore) error
	scoredConditions int
}

// A pair is two conditions to compare, by their indexes.
type pair struct{ baseline, rival int }

// A weaponScore is one weapon's part of one game.
type weaponScore struct {
	game, condition, weapon int
	counts                  results.Counts
	points                  weapons.Points
}

// totals holds a tally for each condition and pair of a trial.
type totals struct {
	games      int
	conditions []tally
	pairs      []results.Paired
}

// A batch is the result of some consecutive games.
type batch struct {
	totals
	scores []weaponScore
}

// play returns the totals of the games, or of the first few along with the error that stopped it.
func (t trial) play(ctx context.Context) (totals, error) {
	var all totals
	all.reset(t)
	err := t.playInto(ctx, &all)
	return all, err
}

func (t trial) playInto(ctx context.Context, all *totals) error {
	crews := t.crews()
	size := t.batchSize(crews)
	return inOrder(ctx, (t.games+size-1)/size, t.workers,
		func() func(context.Context, int, *batch) error {
			engines := t.newEngines(crews)
			return func(ctx context.Context, task int, b *batch) error {
				return t.playBatch(ctx, engines, t.skipped+task*size+1, t.skipped+min(t.games, (task+1)*size), b)
			}
		},
		func(b *batch) error {
			for _, score := range b.scores {
				if err := t.eachScore(score); err != nil {
					return err
				}
			}
			all.merge(b.totals)
			t.meter.advance(b.games * len(t.conditions))
			if t.afterBatch == nil {
				return nil
			}
			return t.afterBatch()
		})
}

// batchSize aims at a few milliseconds of work, and at several batches for each worker.
func (t trial) batchSize(crews []crew) int {
	const shotsPerBatch, batchesPerWorker, mostGames = 400_000, 8, 2000
	shots := 1
	for _, crew := range crews {
		shots += crew.cost(t.conditions)
	}
	return max(1, min(mostGames, shotsPerBatch/shots, t.games/(batchesPerWorker*t.workers)))
}

func (t trial) playBatch(ctx context.Context, engines []engine, first, last int, b *batch) error {
	b.reset(t)
	b.scores = b.scores[:0]
	for number := first; number <= last; number++ {
		for _, engine := range engines {
			if err := engine.play(ctx, game.ID{Seed: t.seed, Number: number}, b.conditions); err != nil {
				return err
			}
		}
		for i := 0; t.eachScore != nil && i < t.scoredConditions; i++ {
			for weapon := range b.conditions[i].weapons {
				latest := &b.conditions[i].weapons[weapon].latest
				b.scores = append(b.scores, weaponScore{number, i, weapon, latest.counts(), latest.points})
			}
		}
		for i, pair := range t.pairs {
			b.pairs[i].Add(int64(b.conditions[pair.baseline].latest), int64(b.conditions[pair.rival].latest))
		}
		b.games++
	}
	return nil
}

func (t *totals) reset(of trial) {
	if t.conditions == nil {
		t.conditions, t.pairs = make([]tally, len(of.conditions)), make([]results.Paired, len(of.pairs))
	}
	t.games = 0
	for i := range of.conditions {
		t.conditions[i].reset(&of.conditions[i], of.brief)
	}
	clear(t.pairs)
}

func (t *totals) merge(other totals) {
	t.games += other.games
	for i := range t.conditions {
		t.conditions[i].merge(&other.conditions[i])
	}
	for i := range t.pairs {
		t.pairs[i].Merge(other.pairs[i])
	}
}
