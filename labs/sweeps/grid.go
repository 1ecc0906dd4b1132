package sweeps

import (
	"context"
	"encoding/json"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/lists"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/results"
	"saucerhunt/results/outdir"
	"saucerhunt/results/report"
)

// A Grid is the conditions of either game.
type Grid interface {
	// Encode returns it as a config file.
	Encode(comment string) []byte

	// Varied returns its axes.
	Varied() results.Axes

	// These are those of a configs.Saved.
	Facts() []string
	TraceCopies() map[string]string
	Check(dir, comment string) error
	Files(dir, comment string) []outdir.File

	// Traces returns its traces, by their names.
	Traces() configs.Recordings

	// base returns the config without the axes.
	base() string
	// newSweep also returns the revision of the games that it will play.
	newSweep() (sweep, headless.Revision, error)
}

// A sweep is the games of a Grid so far.
type sweep interface {
	Games() int
	Play(ctx context.Context, first int, options headless.Options, checkpoint func() error) error
	Sums() (json.RawMessage, error)
	AddSums(json.RawMessage) error
	Warnings() []string
	report(label) report.Report
}

// A label is what a report says of its games, beside their figures.
type label struct {
	seed     uint64
	partial  bool
	shard    string
	warnings []string
}

// OfHunt returns a grid of Saucer Hunt.
func OfHunt(grid configs.Grid[headless.Config]) Grid {
	return huntGrid{newGrid(grid, headless.DefaultConfig())}
}

// OfRange returns a grid of the target range.
func OfRange(grid configs.Grid[netplay.RangeConfig]) Grid {
	return rangeGrid{newGrid(grid, netplay.DefaultRangeConfig())}
}

func parseGrid(text string, axes results.Axes, recordings configs.Recordings) (Grid, error) {
	const source = "its config"
	if configs.HasTable(text, netplay.RangeTable) {
		grid, err := configs.ParseRecorded(netplay.DefaultRangeConfig(), source, text, recordings)
		grid.Axes = axes
		return OfRange(grid), err
	}
	grid, err := configs.ParseRecorded(headless.DefaultConfig(), source, text, recordings)
	grid.Axes = axes
	return OfHunt(grid), err
}

type gridOf[C configs.Config] struct{ configs.Saved[C] }

func newGrid[C configs.Config](grid configs.Grid[C], defaults C) gridOf[C] {
	return gridOf[C]{configs.Saved[C]{Grid: grid, Defaults: defaults}}
}

func (g gridOf[C]) Varied() results.Axes       { return g.Axes }
func (g gridOf[C]) Traces() configs.Recordings { return g.Recordings }
func (g gridOf[C]) base() string               { return string(configs.Encode(g.Base, "")) }

type huntGrid struct{ gridOf[headless.Config] }

func (g huntGrid) newSweep() (sweep, headless.Revision, error) {
	conditions, err := g.Configs()
	if err != nil {
		return nil, 0, err
	}
	s, err := headless.NewSweep(g.Axes, conditions)
	if err != nil {
		return nil, 0, err
	}
	networks := lists.Each(conditions, func(c headless.Config) game.NetworkConfig { return c.Network })
	return huntSweep{s}, headless.RevisionOf(networks...), nil
}

type huntSweep struct{ *headless.Sweep }

func (s huntSweep) report(l label) report.Report {
	result := s.Result(l.seed)
	result.Partial, result.Shard, result.Warnings = l.partial, l.shard, append(result.Warnings, l.warnings...)
	return report.OfSweep(result)
}

type rangeGrid struct{ gridOf[netplay.RangeConfig] }

func (g rangeGrid) Facts() []string { return append([]string{"the target range"}, g.gridOf.Facts()...) }

func (g rangeGrid) newSweep() (sweep, headless.Revision, error) {
	conditions, err := g.Configs()
	if err != nil {
		return nil, 0, err
	}
	s, err := sim.NewSweep(g.Axes, conditions)
	if err != nil {
		return nil, 0, err
	}
	revision := headless.FirstRevision
	for _, c := range conditions {
		revision = max(revision, headless.RevisionOfRange(c.Network, c.Netplay.Compensation))
	}
	return rangeSweep{s}, revision, nil
}

type rangeSweep struct{ *sim.Sweep }

func (s rangeSweep) report(l label) report.Report {
	result := s.Result(l.seed)
	result.Partial, result.Shard, result.Warnings = l.partial, l.shard, append(result.Warnings, l.warnings...)
	return report.OfRangeSweep(result)
}
