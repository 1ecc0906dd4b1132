package main

import (
	"context"

	"github.com/spf13/cobra"

	"saucerhunt/ai"
	"saucerhunt/arcade"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/lists"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/sweeps"
	"saucerhunt/replay"
	"saucerhunt/results"
	"saucerhunt/results/report"
	"saucerhunt/results/rundir"
	"saucerhunt/results/vary"
)

func huntGame() *gameOf[hunt.Config] {
	return &gameOf[hunt.Config]{
		gameInfo: gameInfo{name: "Saucer Hunt", columns: rundir.HuntColumns, compared: []comparedKey{
			{
				key: game.PolicyKey, one: "policy", many: "policies", help: "policies, the baseline first; or all",
				usual: []string{string(game.FIFO), string(game.Priority)}, choosable: true,
			},
			{key: hunt.PlayerKey, one: "player", many: "players", help: "compare these players in place of policies, the baseline first; or all"},
		}},
		Game: sweeps.Game[hunt.Config]{
			Defaults: hunt.DefaultConfig(),
			Revision: func(c hunt.Config) game.Revision { return game.RevisionOf(c.Network) },
			NewSweep: func(axes vary.Axes, conditions []hunt.Config) (sweeps.Sweep, error) {
				sweep, err := headless.NewSweep(axes, conditions)
				return huntSweep{sweep}, err
			},
		},
		run: runHunt, compare: compareHunt, window: huntWindow, menu: huntMenu, withBots: (*botFlags).forHunt,
		entrants: func(c hunt.Config) (entrants, error) {
			return entrants{string(c.Player.Model), string(c.Network.Policy)}, c.CheckPrograms()
		},
		record: func(cmd *cobra.Command, c hunt.Config, id game.ID) (replay.Any, error) { return recordGame(cmd, c, id) },
	}
}

// asHunt returns a config of Saucer Hunt, or false for another game's.
func asHunt(config loaded) (configs.Grid[hunt.Config], bool) {
	l, isHunt := config.(loadedAs[hunt.Config])
	return l.config, isHunt
}

type huntSweep struct{ *headless.Sweep }

func (s huntSweep) Report(l sweeps.Label) report.Report {
	result := s.Result(l.Seed)
	result.Partial = l.Partial
	result.Shard = l.Shard
	result.Warnings = append(result.Warnings, l.Warnings...)
	return report.OfSweep(result)
}

func runHunt(ctx context.Context, grid configs.Grid[hunt.Config], options headless.Options, out *rundir.Folder) (played, error) {
	run, err := headless.Run(ctx, grid.Base, withRows(options, out))
	if run.Games == 0 {
		return played{}, err
	}
	return played{report.OfRun(run), run.Games}, err
}

func compareHunt(ctx context.Context, grid configs.Grid[hunt.Config], options headless.Options, out *rundir.Folder) (played, error) {
	var comparison results.Comparison
	var err error
	if axis := grid.Axes[0]; axis.Key == hunt.PlayerKey {
		players := lists.Each(axis.Values, func(name vary.Value) ai.Model { return ai.Model(name) })
		comparison, err = headless.ComparePlayers(ctx, grid.Base, players, withRows(options, out))
	} else {
		policies := lists.Each(axis.Values, func(name vary.Value) game.PolicyName { return game.PolicyName(name) })
		comparison, err = headless.Compare(ctx, grid.Base, policies, withRows(options, out))
	}
	if len(comparison.Runs) == 0 {
		return played{}, err
	}
	return played{report.OfComparison(comparison), comparison.Runs[0].Games}, err
}

// withRows returns the options with each game going to the folder, if there is one.
func withRows(options headless.Options, out *rundir.Folder) headless.Options {
	if out != nil {
		options.EachRow = func(row results.GameRow) error {
			out.Add(row)
			return nil
		}
	}
	return options
}

func huntWindow(cmd *cobra.Command, config hunt.Config, window *windowFlags) (arcade.Options, error) {
	if window.watch && (config.PlayerIsBot() || config.PolicyIsBot()) {
		return botWindow(cmd, config, window)
	}
	setup, err := calibrated(cmd, config)
	options := arcade.Options{Setup: setup, OwnNetwork: window.watch || window.ownConfig}
	if window.watch {
		options.Open = arcade.Watch()
	}
	return options, err
}

// botWindow has the bots play a whole game first, and then shows that. So the window never waits for a bot, and can seek.
func botWindow(cmd *cobra.Command, config hunt.Config, window *windowFlags) (arcade.Options, error) {
	recorded, err := recordGame(cmd, config, window.nextGame())
	if err != nil {
		return arcade.Options{}, err
	}
	window.played = recorded
	return viewerOf(&recorded), nil
}

// huntMenu offers the target range too, on the same network.
func huntMenu(cmd *cobra.Command, config hunt.Config) (netplay.Menu, error) {
	targets, err := configs.Load(netplay.DefaultRangeConfig(), rangePreset)
	if err != nil {
		return netplay.Menu{}, err
	}
	targets.Network.Config, targets.Netplay = targets.Network.WithWire(config.Network.Config), config.Netplay
	first, err := servedHunt(cmd, config)
	if err != nil {
		return netplay.Menu{}, err
	}
	other, err := netplay.NewRange(targets)
	return menuOf(first, other), err
}

func servedHunt(cmd *cobra.Command, config hunt.Config) (netplay.Game, error) {
	setup, err := calibrated(cmd, config)
	if err != nil {
		return netplay.Game{}, err
	}
	return netplay.NewHunt(config, setup.Knowledge)
}
