package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"saucerhunt/arcade"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/replay"
	"saucerhunt/results"
	"saucerhunt/results/exact"
)

// windowFlags are the flags of the commands that open a window.
type windowFlags struct {
	frameTimes bool
	replayDir  folderFlag
	// watch is play's --watch. ownConfig means that play was given a CONFIG or --set.
	watch, ownConfig bool
	// nextGame picks the saucers of each game.
	nextGame func() game.ID
	// played is a game that was played for the window to show, and is saved with the replays.
	played replay.Any
	// ownRange is the target range to offer, in place of the preset.
	ownRange *netplay.RangeConfig
	// withoutWindow is the advice to print if no window opens, in place of the usual advice.
	withoutWindow string
}

func addWindowFlags(cmd *cobra.Command) *windowFlags {
	f := &windowFlags{nextGame: arcade.RandomGame}
	cmd.Flags().BoolVar(&f.frameTimes, "frame-times", false, "on leaving, print how long the frames took")
	return f
}

// open connects the game to the user's folder and terminal, and runs it. If the options
// have no Setup, the title screen offers the arcade preset. If they have no Server, it offers the target range.
func (f *windowFlags) open(cmd *cobra.Command, options arcade.Options) error {
	if options.Setup == nil {
		setup, err := calibratedArcade(cmd)
		if err != nil {
			return err
		}
		options.Setup = setup
	}
	// A closed standard output must not end a game between saving its replay and its score.
	signal.Ignore(syscall.SIGPIPE)
	warn := func(message string) { warnOf(cmd, message) }
	dir, dirErr := os.UserConfigDir()
	if dirErr == nil {
		dir = filepath.Join(dir, "saucerhunt")
	}
	options.Profile = arcade.OpenProfile(dir, f.replayDir.String(), warn)
	options.Saved = func(path string, r replay.Any) {
		say(cmd, "Score %v, replay %s\n", r.Score().Float(), path)
	}
	options.NextGame = f.nextGame
	if f.played != nil {
		if path := options.Profile.SaveReplay(f.played); path != "" {
			options.Saved(path, f.played)
		}
	}
	if options.Server.Name == "" {
		local, err := f.serveRange(cmd, &options)
		if err != nil {
			return err
		}
		defer local.Close()
	}
	app, err := arcade.New(cmd.Context(), options)
	if err != nil {
		return err
	}
	if dirErr != nil {
		message := fmt.Sprintf("settings and scores are not being saved: %v", dirErr)
		warn(message)
		app.Warn(message)
	}

	var frames exact.Durations
	if err := app.Run(cmd.Context(), &frames); err != nil {
		if f.withoutWindow != "" {
			return fmt.Errorf("%w; %s", err, f.withoutWindow)
		}
		return fmt.Errorf("%w; 'saucerhunt run' plays with no window", err)
	}
	if f.frameTimes {
		ms := results.SpreadOf(&frames)
		cmd.PrintErrf("frame time: mean %.1f ms, 95th percentile %.1f ms, longest %.1f ms\n", ms.Mean, ms.P95, ms.Max)
	}
	if cmd.Context().Err() != nil {
		return interruption("the window was closed")
	}
	return nil
}

// serveRange starts a server of the target range inside this process, and sets options.Server to it.
// The server saves its logs with the replays.
func (f *windowFlags) serveRange(cmd *cobra.Command, options *arcade.Options) (*server.Server, error) {
	config, err := configs.Load(netplay.DefaultRangeConfig(), rangePreset)
	if err != nil {
		return nil, err
	}
	g, err := netplay.NewRange(*cmp.Or(f.ownRange, &config))
	if err != nil {
		return nil, err
	}
	menu, dir := netplay.NewMenu(g), options.Profile.ReplayDir()
	local := server.New(server.Options{Menu: menu, NextGame: options.NextGame, Logs: dir, Saved: func(log server.Log, path string, err error) {
		if err != nil {
			warnOf(cmd, "the game's log was not saved: "+err.Error())
		} else {
			say(cmd, "Score %v, replay %s\n", log.Points.Float(), path)
		}
	}})
	options.Server = arcade.Server{Name: g.Name(), Place: "On a server inside this program", Dial: local.Dial, Menu: menu, First: menu.Default(0)}
	return local, nil
}

// calibrated has the config's policy learn what it needs, and shows the progress.
func calibrated(cmd *cobra.Command, config hunt.Config) (*arcade.Setup, error) {
	progress := newProgress(cmd.ErrOrStderr())
	knowledge, err := hunt.Learn(cmd.Context(), config, 0, progress.show)
	progress.clear()
	if cmd.Context().Err() != nil {
		return nil, interruption("the game had not started")
	}
	if errors.Is(err, hunt.ErrBotsPlayHeadless) {
		return nil, badInput{err}
	}
	if err != nil {
		return nil, err
	}
	return &arcade.Setup{Config: config, Knowledge: knowledge}, nil
}

// calibratedArcade loads and calibrates the arcade preset.
func calibratedArcade(cmd *cobra.Command) (*arcade.Setup, error) {
	config, err := configs.Load(hunt.DefaultConfig(), arcadePreset)
	if err != nil {
		return nil, err
	}
	return calibrated(cmd, config)
}
