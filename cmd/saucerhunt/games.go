package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"saucerhunt/arcade"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/sweeps"
	"saucerhunt/results/report"
	"saucerhunt/results/rundir"
	"saucerhunt/results/vary"
)

// games is the table of games. The first is the default, for a config that has no other game's table.
func games() []gameRow {
	return []gameRow{
		huntGame(),
		rangeGame(),
	}
}

// A gameOf is what the commands need to know of a game whose config is a C. A pointer to one is a gameRow.
type gameOf[C configs.GameConfig] struct {
	gameInfo
	sweeps.Game[C]
	// run plays a grid with no axes, and compare one whose only axis is the compared key.
	run, compare func(context.Context, configs.Grid[C], headless.Options, *rundir.Folder) (played, error)
	// window returns what 'play' opens. Most games set only Open, to their own screen.
	window func(*cobra.Command, C, *windowFlags) (arcade.Options, error)
	// menu returns what 'serve' offers. It is nil for a game that has no network play.
	menu func(*cobra.Command, C) (netplay.Menu, error)
}

// A gameInfo is the part of a gameOf that does not depend on its config's type.
type gameInfo struct {
	// name is for messages, as in "is the target range".
	name string
	// table is the top-level TOML table that marks a config as this game's.
	table string
	// columns are the columns of games.csv.
	columns  []string
	compared comparedKey
}

// A comparedKey is the config key whose values 'compare' plays against each other, and its flag.
type comparedKey struct {
	key string
	// one and many are the singular and plural words for its values. The flag's name is many, and games may share a flag.
	one, many, help string
	all, usual      []string
	// choosable means that a player can change it in the window.
	choosable bool
}

// played is the report of the games that were finished, and their number.
type played struct {
	report report.Report
	games  int
}

// A gameRow is a row of the table of games. It hides the type of the config.
type gameRow interface {
	info() gameInfo
	load(source configs.Source, overrides, variations []string) (loaded, error)
	Parse(config string, axes vary.Axes, traces configs.Recordings) (sweeps.Grid, error)
}

func (g gameInfo) info() gameInfo { return g }

// gameWith returns the game of a config, given a function that says which tables the config has.
func gameWith(hasTable func(name string) bool) gameRow {
	all := games()
	for _, row := range all[1:] {
		if hasTable(row.info().table) {
			return row
		}
	}
	return all[0]
}

// gameComparing returns the first game that has this flag of 'compare'.
func gameComparing(flag string) gameInfo {
	all := games()
	return all[slices.IndexFunc(all, func(row gameRow) bool { return row.info().compared.many == flag })].info()
}

// parseStored is the sweeps.Parser of all the games.
func parseStored(config string, axes vary.Axes, traces configs.Recordings) (sweeps.Grid, error) {
	return gameWith(func(name string) bool { return configs.HasTable(config, name) }).Parse(config, axes, traces)
}

// A loaded is a config of any game, with what a sweep varies in it.
type loaded interface {
	info() gameInfo
	grid() sweeps.Grid
	// varying returns a copy with other axes, which may be none.
	varying(vary.Axes) loaded
	network() game.NetworkConfig
	// idleKeys warns of the keys that the user has set, and that have no effect in any condition.
	idleKeys(game.Venue) []string
	// checkAxes refuses to vary a key that has no effect.
	checkAxes() error
	// play runs it, or compares its conditions if it has an axis. It writes each game to the folder, if there is one.
	play(context.Context, headless.Options, *rundir.Folder) (played, error)
	windowOptions(*cobra.Command, *windowFlags) (arcade.Options, error)
	serverMenu(*cobra.Command) (netplay.Menu, error)
}

// warningsOf returns the network's warnings and those of idleKeys.
func warningsOf(config loaded, venue game.Venue) []string {
	return append(config.network().Warnings(), config.idleKeys(venue)...)
}

type loadedAs[C configs.GameConfig] struct {
	*gameOf[C]
	config configs.Grid[C]
	// source and overrides are what the config was loaded from.
	source    configs.Source
	overrides []string
}

func (g *gameOf[C]) load(source configs.Source, overrides, variations []string) (loaded, error) {
	grid, err := configs.GridOf(g.Defaults, source, overrides, variations)
	return loadedAs[C]{g, grid, source, overrides}, err
}

func (l loadedAs[C]) grid() sweeps.Grid           { return l.Grid(l.config) }
func (l loadedAs[C]) network() game.NetworkConfig { return l.config.Network() }
func (l loadedAs[C]) checkAxes() error            { return configs.CheckAxes(l.config, game.Venue{}) }

func (l loadedAs[C]) varying(axes vary.Axes) loaded {
	l.config.Axes = axes
	return l
}

func (l loadedAs[C]) idleKeys(venue game.Venue) []string {
	return configs.Warnings(l.config, venue, l.Defaults, l.source, l.overrides)
}

func (l loadedAs[C]) play(ctx context.Context, options headless.Options, out *rundir.Folder) (played, error) {
	if l.config.Axes == nil {
		return l.run(ctx, l.config, options, out)
	}
	return l.compare(ctx, l.config, options, out)
}

func (l loadedAs[C]) windowOptions(cmd *cobra.Command, window *windowFlags) (arcade.Options, error) {
	return l.window(cmd, l.config.Base, window)
}

func (l loadedAs[C]) serverMenu(cmd *cobra.Command) (netplay.Menu, error) {
	if l.menu == nil {
		return netplay.Menu{}, errors.New("is " + l.name + ", which has no network play")
	}
	return l.menu(cmd, l.config.Base)
}
