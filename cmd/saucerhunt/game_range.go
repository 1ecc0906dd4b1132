package main

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"saucerhunt/arcade"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/labs/sweeps"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/rundir"
	"saucerhunt/results/vary"
)

func rangeGame() *gameOf[netplay.RangeConfig] {
	return &gameOf[netplay.RangeConfig]{
		gameInfo: gameInfo{
			name: "the target range", marked: func(hasTable func(string) bool) bool { return hasTable(netplay.RangeTable) },
			columns: func(compared string) []string { return []string{compared, "game", "shots", "hits", "points"} },
			compared: []comparedKey{{
				key: game.CompensationKey, one: "compensation", many: "compensations", help: "the same for the target range",
				usual: game.NoCompensation.Choices(),
			}},
		},
		Game: sweeps.Game[netplay.RangeConfig]{
			Defaults: netplay.DefaultRangeConfig(), Facts: []string{"the target range"},
			Revision: func(c netplay.RangeConfig) game.Revision {
				return game.RevisionOfRange(c.Network, c.Netplay.Compensation)
			},
			NewSweep: func(axes vary.Axes, conditions []netplay.RangeConfig) (sweeps.Sweep, error) {
				sweep, err := sim.NewSweep(axes, conditions)
				return rangeSweep{sweep}, err
			},
		},
		run: rangeReport(report.OfRangeRun).play, compare: rangeReport(report.OfRangeComparison).play, window: rangeWindow, menu: rangeMenu,
	}
}

type rangeSweep struct{ *sim.Sweep }

func (s rangeSweep) Report(l sweeps.Label) report.Report {
	result := s.Result(l.Seed)
	result.Partial = l.Partial
	result.Shard = l.Shard
	result.Warnings = append(result.Warnings, l.Warnings...)
	return report.OfRangeSweep(result)
}

// A rangeReport writes the result of a run or of a comparison, which on the range are both small sweeps.
type rangeReport func(results.RangeSweep) report.Report

func (write rangeReport) play(ctx context.Context, grid configs.Grid[netplay.RangeConfig], options headless.Options, out *rundir.Folder) (played, error) {
	conditions, err := grid.Configs()
	if err != nil {
		return played{}, err
	}
	sweep, err := sim.NewSweep(grid.Axes, conditions)
	if err != nil {
		return played{}, err
	}
	if out != nil {
		sweep.EachGame = func(number, condition int, score targetrange.Score) error {
			out.AddCells(string(conditions[condition].Netplay.Compensation), strconv.Itoa(number),
				strconv.Itoa(score.Shots), strconv.Itoa(score.Hits), present.Plain(score.Points.Float()))
			return nil
		}
	}
	return playAsSweep(ctx, sweep, options, func(partial bool) report.Report {
		result := sweep.Result(options.Seed)
		result.Partial = partial
		return write(result)
	})
}

func rangeWindow(_ *cobra.Command, config netplay.RangeConfig, window *windowFlags) (arcade.Options, error) {
	if window.watch {
		return arcade.Options{}, badInputf("--watch: is for Saucer Hunt; 'saucerhunt run range' has the model play the range")
	}
	window.ownRange = &config
	return arcade.Options{Open: arcade.Lobby()}, nil
}

// rangeMenu offers the arcade game too, on the same network.
func rangeMenu(cmd *cobra.Command, config netplay.RangeConfig) (netplay.Menu, error) {
	saucers, err := configs.Load(hunt.DefaultConfig(), arcadePreset)
	if err != nil {
		return netplay.Menu{}, err
	}
	saucers.Network.Config = saucers.Network.WithWire(config.Network.Config)
	saucers.Netplay = config.Netplay
	other, err := servedHunt(cmd, saucers)
	if err != nil {
		return netplay.Menu{}, err
	}
	first, err := netplay.NewRange(config)
	return menuOf(first, other), err
}
