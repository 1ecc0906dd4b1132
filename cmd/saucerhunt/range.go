package main

import (
	"context"
	"strconv"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/headless"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/rundir"
)

// rangeColumns are those of the target range's games.csv.
func rangeColumns() []string { return []string{"compensation", "game", "shots", "hits", "points"} }

// rangeTrial compares the compensations, or with none of them runs the config as it is.
func rangeTrial(grid configs.Grid[netplay.RangeConfig], compensations []game.Compensation) trial {
	write := report.OfRangeRun
	if grid.Axes = axesOf(results.CompensationKey, compensations); compensations != nil {
		write = report.OfRangeComparison
	}
	return trial{compared: grid.Axes, play: func(ctx context.Context, options headless.Options, out *rundir.Folder) (report.Report, int, error) {
		conditions, err := grid.Configs()
		if err != nil {
			return report.Report{}, 0, err
		}
		sweep, err := sim.NewSweep(grid.Axes, conditions)
		if err != nil {
			return report.Report{}, 0, err
		}
		if out != nil {
			sweep.EachGame = func(number, condition int, score targetrange.Score) error {
				out.AddCells(string(conditions[condition].Netplay.Compensation), strconv.Itoa(number),
					strconv.Itoa(score.Shots), strconv.Itoa(score.Hits), present.Plain(score.Points.Float()))
				return nil
			}
		}
		if err = sweep.Play(ctx, 1, options, nil); sweep.Games() == 0 || err != nil && ctx.Err() == nil {
			return report.Report{}, 0, err
		}
		result := sweep.Result(options.Seed)
		result.Partial = result.Games < options.Games
		return write(result), result.Games, err
	}}
}
