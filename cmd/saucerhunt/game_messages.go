package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"saucerhunt/arcade"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/messages"
	"saucerhunt/internal/lists"
	"saucerhunt/labs/sweeps"
	"saucerhunt/results/rundir"
	"saucerhunt/results/vary"
)

// messagesGame is any game's messages, which play as Saucer Hunt does.
func messagesGame() *gameOf[messages.Config] {
	saucers := huntGame()
	type player = func(context.Context, configs.Grid[messages.Config], headless.Options, *rundir.Folder) (played, error)
	via := func(play func(context.Context, configs.Grid[hunt.Config], headless.Options, *rundir.Folder) (played, error)) player {
		return func(ctx context.Context, grid configs.Grid[messages.Config], options headless.Options, out *rundir.Folder) (played, error) {
			return play(ctx, configs.Grid[hunt.Config]{Base: grid.Base.Hunt(), Axes: grid.Axes}, options, out)
		}
	}
	return &gameOf[messages.Config]{
		gameInfo: gameInfo{name: "a game's messages", marked: hasFlowsAlone, columns: rundir.FlowColumns, compared: saucers.compared[:1]},
		Game: sweeps.Game[messages.Config]{
			Defaults: messages.DefaultConfig(), Facts: []string{"flows alone"},
			Revision: func(c messages.Config) game.Revision { return game.RevisionOf(c.Network) },
			NewSweep: func(axes vary.Axes, conditions []messages.Config) (sweeps.Sweep, error) {
				return saucers.NewSweep(axes, lists.Each(conditions, messages.Config.Hunt))
			},
		},
		run: via(runHunt), compare: via(compareHunt), withBots: (*botFlags).forMessages,
		entrants: func(c messages.Config) (entrants, error) { return saucers.entrants(c.Hunt()) },
		window: func(*cobra.Command, messages.Config, *windowFlags) (arcade.Options, error) {
			return arcade.Options{}, badInputf("this config is a game's messages, which have nothing to show; use run, compare or sweep")
		},
	}
}

func hasFlowsAlone(hasTable func(string) bool) bool {
	return hasTable("flow") && !slices.ContainsFunc([]string{"weapon", "field", "saucer", "arcade", "player"}, hasTable)
}
