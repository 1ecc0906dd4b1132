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
	"saucerhunt/replay"
	"saucerhunt/results/report"
	"saucerhunt/results/rundir"
	"saucerhunt/results/vary"
)

// games is the table of games. The first is the default, for a config that is no other game's.
func games() []gameRow {
	return []gameRow{
		huntGame(),
		rangeGame(),
		invasionGame(),
		messagesGame(),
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
	// withBots returns a function that gives a config the programs of the command line. It is nil for a game that takes none.
	withBots func(*botFlags, *cobra.Command) (func(C) C, error)
	// entrants returns a config's player and policy, and an error if either is a bot that lacks its program. It goes with withBots.
	entrants func(C) (entrants, error)
	// record plays one game headless. It is nil for a game that has no such replays.
	record func(*cobra.Command, C, game.ID) (replay.Any, error)
	// menu returns what 'serve' offers. It is nil for a game that has no network play.
	menu func(*cobra.Command, C) (netplay.Menu, error)
}

// A gameInfo is the part of a gameOf that does not depend on its config's type.
type gameInfo struct {
	// name is for messages, as in "is the target range".
	name string
	// marked reports whether a config is this game's, by its top-level TOML tables.
	marked func(hasTable func(name string) bool) bool
	// columns returns those of games.csv, given the word for what is compared.
	columns func(compared string) []string
	// compared has the usual key first.
	compared []comparedKey
}

// comparing returns the key of a comparison's only axis, or with no axes the usual one.
func (g gameInfo) comparing(axes vary.Axes) comparedKey {
	i := slices.IndexFunc(g.compared, func(c comparedKey) bool { return axes.Index(c.key) >= 0 })
	return g.compared[max(0, i)]
}

// A comparedKey is the config key whose values 'compare' plays against each other, and its flag.
type comparedKey struct {
	key string
	// one and many are the singular and plural words for its values. The flag's name is many, and games may share a flag.
	one, many, help string
	usual           []string
	// choosable means that a player can change it in the window.
	choosable bool
}

// played is the report of the games that were finished, and their number.
type played struct {
	report report.Report
	games  int
}

// A playableSweep is one of any game.
type playableSweep interface {
	Play(ctx context.Context, first int, options headless.Options, checkpoint func() error) error
	Games() int
}

// playAsSweep plays a run or a comparison of a game that makes both as small sweeps. One that is interrupted still reports its finished games.
func playAsSweep(ctx context.Context, sweep playableSweep, options headless.Options, write func(partial bool) report.Report) (played, error) {
	err := sweep.Play(ctx, 1, options, nil)
	if failed := err != nil && ctx.Err() == nil; failed || sweep.Games() == 0 {
		return played{}, err
	}
	return played{write(sweep.Games() < options.Games), sweep.Games()}, err
}

// A gameRow is a row of the table of games. It hides the type of the config.
type gameRow interface {
	info() gameInfo
	load(source configs.Source, flags *configFlags, variations []string) (loaded, error)
	Parse(config string, axes vary.Axes, traces configs.Recordings) (sweeps.Grid, error)
}

func (g gameInfo) info() gameInfo { return g }

// gameWith returns the game of a config, given a function that says which tables the config has.
func gameWith(hasTable func(name string) bool) gameRow {
	all := games()
	for _, row := range all[1:] {
		if row.info().marked(hasTable) {
			return row
		}
	}
	return all[0]
}

// gameComparing returns the first game that has this flag of 'compare'.
func gameComparing(flag string) gameInfo {
	all := games()
	return all[slices.IndexFunc(all, func(row gameRow) bool { return row.info().takes(flag) })].info()
}

func (g gameInfo) takes(flag string) bool {
	return slices.ContainsFunc(g.compared, func(c comparedKey) bool { return c.many == flag })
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
	// choices returns the values that a key may have.
	choices(key string) []string
	// idleKeys warns of the keys that the user has set, and that have no effect in any condition.
	idleKeys(game.Venue) []string
	// checkAxes refuses to vary a key that has no effect.
	checkAxes() error
	// play runs it, or compares its conditions if it has an axis. It writes each game to the folder, if there is one.
	play(context.Context, headless.Options, *rundir.Folder) (played, error)
	// namesBots reports whether its source has a table for one.
	namesBots() bool
	// allEntrants returns those of each condition, or nil for a game that takes no bots.
	allEntrants() ([]entrants, error)
	recordOne(*cobra.Command, game.ID) (replay.Any, error)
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

func (g *gameOf[C]) load(source configs.Source, flags *configFlags, variations []string) (loaded, error) {
	overrides := flags.overrides
	if flags.bots == nil || !flags.bots.given() {
		grid, err := configs.GridOf(g.Defaults, source, overrides, variations)
		return loadedAs[C]{g, grid, source, overrides}, err
	}
	if g.withBots == nil {
		return nil, errors.New("this config is " + g.name + ", which takes neither --bot nor --policy-bot")
	}
	withPrograms, err := g.withBots(flags.bots, flags.cmd)
	if err != nil {
		return nil, err
	}
	grid, err := configs.GridOf(withPrograms(g.Defaults), source, overrides, variations)
	grid.Base = withPrograms(grid.Base) // since a file's list of bots replaces that of the defaults
	return loadedAs[C]{g, grid, source, overrides}, err
}

func (l loadedAs[C]) grid() sweeps.Grid { return l.Grid(l.config) }
func (l loadedAs[C]) checkAxes() error  { return configs.CheckAxes(l.config, game.Venue{}) }

func (l loadedAs[C]) network() game.NetworkConfig {
	if staged, is := any(l.config.Base).(interface{ Link() game.NetworkConfig }); is {
		return staged.Link()
	}
	return l.config.Network()
}

func (l loadedAs[C]) choices(key string) []string { return configs.ChoicesOf(l.config.Base, key) }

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

func (l loadedAs[C]) namesBots() bool {
	return l.source.HasTable("bot") || l.source.HasTable("policy_bot")
}

func (l loadedAs[C]) allEntrants() (all []entrants, _ error) {
	if l.entrants == nil {
		return nil, nil
	}
	conditions, err := l.config.Configs()
	for i := 0; err == nil && i < len(conditions); i++ {
		all = append(all, entrants{})
		all[i], err = l.entrants(conditions[i])
	}
	return all, err
}

func (l loadedAs[C]) recordOne(cmd *cobra.Command, id game.ID) (replay.Any, error) {
	if l.record == nil {
		return nil, badInputf("this config is %s, and only Saucer Hunt and Invasion can be recorded", l.name)
	}
	return l.record(cmd, l.config.Base, id)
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
