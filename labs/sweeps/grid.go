package sweeps

import (
	"context"
	"encoding/json"
	"slices"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/outdir"
	"saucerhunt/results/report"
	"saucerhunt/results/vary"
)

// A Game is what a sweep needs to know of one kind of game, whose config is a C.
type Game[C configs.Config] struct {
	Defaults C
	// Facts tell its folders from those of Saucer Hunt, which has none. Folders store them.
	Facts []string
	// Revision returns the latest revision of the rules that changed a config's games.
	Revision func(C) game.Revision
	// NewSweep checks a config for each condition of the axes, in their order.
	NewSweep func(vary.Axes, []C) (Sweep, error)
}

// A Sweep is the games of a Grid so far. A runner.Runner provides Games, Sums and AddSums.
type Sweep interface {
	Games() int
	// Play adds the games from first to options.Games, and calls checkpoint each time it has added some.
	Play(ctx context.Context, first int, options headless.Options, checkpoint func() error) error
	Sums() (json.RawMessage, error)
	AddSums(json.RawMessage) error
	Warnings() []string
	Report(Label) report.Report
}

// A Label is what a report says of its games, beside their figures.
type Label struct {
	Seed     uint64
	Partial  bool
	Shard    string
	Warnings []string
}

// A Grid is the conditions of any game.
type Grid interface {
	// Encode returns it as a config file.
	Encode(comment string) []byte
	// Varied returns its axes.
	Varied() vary.Axes
	// Traces returns its traces, by their names.
	Traces() configs.Recordings
	// Revision returns the latest revision of the rules that changed the games of any condition.
	Revision() (game.Revision, error)

	// These are the methods of a configs.Saved.
	Facts() []string
	TraceCopies() map[string]string
	Compare(dir string) (difference string, _ error)
	Check(dir, comment string) error
	Files(dir, comment string) []outdir.File

	// base returns the config without the axes.
	base() string
	newSweep() (Sweep, game.Revision, error)
}

// A Parser reads the config that a folder has stored, whatever its game.
type Parser func(config string, axes vary.Axes, traces configs.Recordings) (Grid, error)

// Grid returns a grid of the game.
func (g Game[C]) Grid(grid configs.Grid[C]) Grid {
	return gridOf[C]{configs.Saved[C]{Grid: grid, Defaults: g.Defaults}, g}
}

// Parse reads a stored config that is known to be this game's. It is a Parser.
func (g Game[C]) Parse(config string, axes vary.Axes, traces configs.Recordings) (Grid, error) {
	grid, err := configs.ParseRecorded(g.Defaults, "its config", config, traces)
	grid.Axes = axes
	return g.Grid(grid), err
}

type gridOf[C configs.Config] struct {
	configs.Saved[C]
	game Game[C]
}

func (g gridOf[C]) Varied() vary.Axes          { return g.Axes }
func (g gridOf[C]) Traces() configs.Recordings { return g.Recordings }
func (g gridOf[C]) Facts() []string            { return slices.Concat(g.game.Facts, g.Saved.Facts()) }
func (g gridOf[C]) base() string               { return string(configs.Encode(g.Base, "")) }

func (g gridOf[C]) Revision() (game.Revision, error) {
	conditions, err := g.Configs()
	return g.revisionOf(conditions), err
}

func (g gridOf[C]) revisionOf(conditions []C) game.Revision {
	revision := game.FirstRevision
	for _, config := range conditions {
		revision = max(revision, g.game.Revision(config))
	}
	return revision
}

func (g gridOf[C]) newSweep() (Sweep, game.Revision, error) {
	conditions, err := g.Configs()
	if err != nil {
		return nil, 0, err
	}
	sweep, err := g.game.NewSweep(g.Axes, conditions)
	return sweep, g.revisionOf(conditions), err
}
