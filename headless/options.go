// Package headless plays many games with no window, on all cores, and gives their statistics.
// Its results depend on the config, the seed and the number of games, and on nothing else.
package headless

import (
	"fmt"

	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/results"
)

// DefaultConfig returns the standard world and player on a perfect network, with no weapons.
func DefaultConfig() hunt.Config { return hunt.DefaultConfig() }

// The limits of Options.
const (
	MaxGames   = 1_000_000_000
	MaxWorkers = 1024
)

// Options says which games to play, and who hears of them.
type Options struct {
	// Games are numbered from 1.
	Games int
	Seed  uint64
	// Workers is the number of goroutines; 0 means one for each core.
	Workers int
	// Progress, if set, is told whenever some games are done.
	Progress func(runner.Progress)
	// Bound has a comparison work out the most that any order and drops could have scored.
	Bound bool
	// EachRow, if set, gets every game's rows in order. Its error stops the work.
	// Calls to it and to Progress never overlap, but come from any goroutine.
	EachRow func(results.GameRow) error
}

// Plan checks the options, and returns the plan for the games from first on, under so many conditions.
func (o Options) Plan(first, conditions int) (runner.Plan, error) {
	if o.Games < 1 || o.Games > MaxGames {
		return runner.Plan{}, fmt.Errorf("%d games: use 1 to %d", o.Games, MaxGames)
	}
	if o.Workers < 0 || o.Workers > MaxWorkers {
		return runner.Plan{}, fmt.Errorf("%d workers: use 0 to %d", o.Workers, MaxWorkers)
	}
	meter := &runner.Meter{Report: o.Progress}
	meter.Total = int64(o.Games-first+1) * int64(conditions)
	return runner.Plan{First: first, Last: o.Games, Seed: o.Seed, Workers: o.Workers, Meter: meter}, nil
}
