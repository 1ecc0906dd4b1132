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
	games      int
	seed       uint64
	workers    int
	meter      *meter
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
	pairs      []pairTally
}

// A batch is the result of some consecutive games.
type batch struct {
	totals
	scores []weaponScore
}

// play returns the totals of games 1 to t.games, or of fewer along with the error that stopped it.
func (t trial) play(ctx context.Context) (totals, error) {
	size := t.batchSize()
	var all totals
	all.reset(t)
	err := inOrder(ctx, (t.games+size-1)/size, t.workers,
		func() func(context.Context, int, *batch) error {
			engines := make([]engine, len(t.conditions))
			for i, condition := range t.conditions {
				engines[i] = condition.newEngine()
			}
			return func(ctx context.Context, task int, b *batch) error {
				return t.playBatch(ctx, engines, task*size+1, min(t.games, (task+1)*size), b)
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
			return nil
		})
	return all, err
}

// batchSize aims at a few milliseconds of work, and at several batches for each worker.
func (t trial) batchSize() int {
	const shotsPerBatch, batchesPerWorker = 400_000, 8
	shots := 0
	for _, condition := range t.conditions {
		shots += condition.mostShots
	}
	const mostGames = 2000
	return max(1, min(mostGames, shotsPerBatch/shots, t.games/(batchesPerWorker*t.workers)))
}

func (t trial) playBatch(ctx context.Context, engines []engine, first, last int, b *batch) error {
	b.reset(t)
	b.scores = b.scores[:0]
	for number := first; number <= last; number++ {
		for i, engine := range engines {
			record, err := engine.play(ctx, game.ID{Seed: t.seed, Number: number})
			if err != nil {
				return err
			}
			b.conditions[i].add(record)
			if t.eachScore != nil && i < t.scoredConditions {
				for weapon := range b.conditions[i].weapons {
					latest := &b.conditions[i].weapons[weapon].latest
					b.scores = append(b.scores, weaponScore{number, i, weapon, latest.counts(), latest.points})
				}
			}
		}
		for i, pair := range t.pairs {
			b.pairs[i].add(b.conditions[pair.baseline].latest, b.conditions[pair.rival].latest)
		}
		b.games++
	}
	return nil
}

func (t *totals) reset(of trial) {
	if t.conditions == nil {
		t.conditions, t.pairs = make([]tally, len(of.conditions)), make([]pairTally, len(of.pairs))
	}
	t.games = 0
	for i, condition := range of.conditions {
		t.conditions[i].reset(condition.weapons)
	}
	clear(t.pairs)
}

func (t *totals) merge(other totals) {
	t.games += other.games
	for i := range t.conditions {
		t.conditions[i].merge(&other.conditions[i])
	}
	for i := range t.pairs {
		t.pairs[i].merge(other.pairs[i])
	}
}
