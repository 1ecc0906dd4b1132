package sweeps

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/headless"
	"saucerhunt/netplay"
	"saucerhunt/netplay/lab"
	"saucerhunt/results"
	"saucerhunt/results/report"
)

// A Grid is the conditions of either game.
type Grid interface {
	// Encode returns it as a config file.
	Encode(comment string) []byte

	// Varied returns its axes.
	Varied() results.Axes

	recordings() configs.Recordings
	// base returns the config without the axes.
	base() string
	// changes lists what that sets, with a trace's digest for its name.
	changes() []string
	newSweep() (_ sweep, warnings []string, _ error)
}

// A sweep is the games of a Grid so far.
type sweep interface {
	Games() int
	Play(ctx context.Context, first int, options headless.Options, checkpoint func() error) error
	Sums() (json.RawMessage, error)
	AddSums(json.RawMessage) error
	report(seed uint64, partial bool, shard string) report.Report
}

// OfHunt returns a grid of Saucer Hunt.
func OfHunt(grid configs.Grid[headless.Config]) Grid { return huntGrid{gridOf[headless.Config]{grid}} }

// OfRange returns a grid of the target range.
func OfRange(grid configs.Grid[netplay.RangeConfig]) Grid {
	return rangeGrid{gridOf[netplay.RangeConfig]{grid}}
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

type gridOf[C configs.Config] struct{ configs.Grid[C] }

func (g gridOf[C]) Varied() results.Axes           { return g.Axes }
func (g gridOf[C]) recordings() configs.Recordings { return g.Recordings }
func (g gridOf[C]) base() string                   { return string(configs.Encode(g.Base, "")) }

type huntGrid struct{ gridOf[headless.Config] }

func (g huntGrid) changes() []string {
	g.Base.Network.Trace = g.Base.Network.Recording.Digest()
	return configs.Changes(headless.DefaultConfig(), g.Base)
}

func (g huntGrid) newSweep() (sweep, []string, error) {
	if slices.ContainsFunc(g.Axes, func(axis results.Axis) bool { return strings.HasPrefix(axis.Key, "netplay.") }) {
		return nil, nil, errors.New("headless Saucer Hunt has no server, so [netplay] changes nothing; vary it in the range preset")
	}
	conditions, err := g.Configs()
	if err != nil {
		return nil, nil, err
	}
	s, err := headless.NewSweep(g.Axes, conditions)
	if err != nil {
		return nil, nil, err
	}
	return huntSweep{s}, s.Warnings(), nil
}

type huntSweep struct{ *headless.Sweep }

func (s huntSweep) report(seed uint64, partial bool, shard string) report.Report {
	result := s.Result(seed)
	result.Partial, result.Shard = partial, shard
	return report.OfSweep(result)
}

type rangeGrid struct{ gridOf[netplay.RangeConfig] }

func (g rangeGrid) changes() []string {
	g.Base.Network.Trace = g.Base.Network.Recording.Digest()
	return append([]string{"the target range"}, configs.Changes(netplay.DefaultRangeConfig(), g.Base)...)
}

func (g rangeGrid) newSweep() (sweep, []string, error) {
	conditions, err := g.Configs()
	if err != nil {
		return nil, nil, err
	}
	s, err := lab.NewSweep(g.Axes, conditions)
	if err != nil {
		return nil, nil, err
	}
	return rangeSweep{s}, s.Warnings(), nil
}

type rangeSweep struct{ *lab.Sweep }

func (s rangeSweep) report(seed uint64, partial bool, shard string) report.Report {
	result := s.Result(seed)
	result.Partial, result.Shard = partial, shard
	return report.OfRangeSweep(result)
}
