package main

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"saucerhunt/arcade"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/campaign/sim"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/labs/sweeps"
	"saucerhunt/replay"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/rundir"
	"saucerhunt/results/vary"
)

func invasionGame() *gameOf[campaign.Config] {
	return &gameOf[campaign.Config]{
		gameInfo: gameInfo{
			name: "Invasion", marked: func(hasTable func(string) bool) bool {
				return hasTable("invasion") || hasTable("stage") || hasTable("stages")
			},
			columns: func(compared string) []string {
				return []string{compared, "game", "action", "commands", "hits", "points", "passed"}
			},
			compared: huntGame().compared,
		},
		Game: sweeps.Game[campaign.Config]{
			Defaults: campaign.DefaultConfig(), Facts: []string{"Invasion"},
			Revision: func(campaign.Config) game.Revision { return game.FirstRevision },
			NewSweep: func(axes vary.Axes, conditions []campaign.Config) (sweeps.Sweep, error) {
				sweep, err := sim.NewSweep(axes, conditions)
				return invasionSweep{sweep}, err
			},
		},
		run: invasionReport(report.OfInvasionRun).play, compare: invasionReport(report.OfInvasionComparison).play,
		window: invasionWindow, withBots: (*botFlags).forInvasion,
		entrants: func(c campaign.Config) (entrants, error) { return entrants{player: c.Player.Model}, c.CheckPrograms() },
		record: func(_ *cobra.Command, c campaign.Config, id game.ID) (replay.Any, error) {
			return recordInvasion(c, id)
		},
	}
}

type invasionSweep struct{ *sim.Sweep }

func (s invasionSweep) Report(l sweeps.Label) report.Report {
	result := s.Result(l.Seed)
	result.Partial, result.Shard, result.Warnings = l.Partial, l.Shard, append(result.Warnings, l.Warnings...)
	return report.OfInvasionSweep(result)
}

// An invasionReport writes the result of a run or of a comparison, which are both small sweeps.
type invasionReport func(results.InvasionSweep) report.Report

func (write invasionReport) play(ctx context.Context, grid configs.Grid[campaign.Config], options headless.Options, out *rundir.Folder) (played, error) {
	conditions, err := grid.Configs()
	if err != nil {
		return played{}, err
	}
	sweep, err := sim.NewSweep(grid.Axes, conditions)
	if err != nil {
		return played{}, err
	}
	if out != nil {
		actions := sweep.ActionNames(0)
		sweep.EachGame = func(number, condition int, score sim.Score) {
			name, passed := string(conditions[condition].Network.Policy), strconv.FormatBool(score.Passed)
			if grid.Axes != nil {
				name = string(grid.Axes.Value(condition, 0))
			}
			for i, a := range score.Actions {
				out.AddCells(name, strconv.Itoa(number), prose.SpreadsheetText(actions[i]), strconv.Itoa(a.Commands), strconv.Itoa(a.Hits), present.Plain(a.Points.Float()), passed)
			}
			out.AddCells(name, strconv.Itoa(number), "bonus", "0", "0", present.Plain(score.Bonus.Float()), passed)
		}
	}
	return playAsSweep(ctx, sweep, options, func(partial bool) report.Report {
		result := sweep.Result(options.Seed)
		result.Partial = partial
		return write(result)
	})
}

func recordInvasion(config campaign.Config, id game.ID) (*replay.Invasion, error) {
	g, err := campaign.New(config)
	if err != nil {
		return nil, err
	}
	world := g.NewWorld(id)
	err = world.Play(id, g.NewPlayer())
	return replay.OfInvasion(config, id, world), err
}

// invasionWindow opens the config's stages, or with --watch a game that its player has just played.
func invasionWindow(cmd *cobra.Command, config campaign.Config, window *windowFlags) (arcade.Options, error) {
	options := arcade.Options{Campaign: &config, Open: arcade.Stages()}
	if overrides, _ := cmd.Flags().GetStringArray("set"); schema.Sets(overrides, "invasion.stage") {
		options.Open = arcade.Stage(config.Invasion.Stage)
	}
	if !window.watch {
		return options, nil
	}
	recorded, err := recordInvasion(config, window.nextGame())
	window.played, options.Open = recorded, arcade.Viewer(arcade.Recording{Invasion: recorded})
	return options, err
}
