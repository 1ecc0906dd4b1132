package headless

import (
	"fmt"
	"runtime"

	"saucerhunt/results"
)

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
	Progress func(Progress)
	// EachRow, if set, gets every game's rows in order. Its error stops the work.
	// Calls to it and to Progress never overlap, but come from any goroutine.
	EachRow func(results.GameRow) error
}

func (o Options) check() error {
	if o.Games < 1 || o.Games > MaxGames {
		return fmt.Errorf("%d games: use 1 to %d", o.Games, MaxGames)
	}
	if o.Workers < 0 || o.Workers > MaxWorkers {
		return fmt.Errorf("%d workers: use 0 to %d", o.Workers, MaxWorkers)
	}
	return nil
}

func (o Options) workers() int {
	if o.Workers == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return o.Workers
}

// Progress counts the games played so far, those of calibration included.
type Progress struct {
	Done, Total int64
	Calibrating bool
}

// A meter reports progress across the stages of a job.
type meter struct {
	Progress
	report func(Progress)
}

func (m *meter) advance(games int) {
	m.Done += int64(games)
	if m.report != nil {
		m.report(m.Progress)
	}
}
