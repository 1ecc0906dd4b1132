package main

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"saucerhunt/headless"
	"saucerhunt/internal/arcade"
	"saucerhunt/internal/arcade/profile"
	"saucerhunt/internal/arcade/scene"
	"saucerhunt/replay"
	"saucerhunt/results"
)

// windowFlags are the flags of the commands that open a window.
type windowFlags struct {
	frameTimes bool
	replayDir  string
}

func addWindowFlags(cmd *cobra.Command) *windowFlags {
	f := &windowFlags{}
	cmd.Flags().BoolVar(&f.frameTimes, "frame-times", false, "on leaving, print how long the frames took")
	return f
}

// open connects the game to the user's folder and terminal, and runs it.
func (f *windowFlags) open(cmd *cobra.Command, options scene.Options) error {
	// A closed standard output must not end a game between saving its replay and its score.
	signal.Ignore(syscall.SIGPIPE)
	// Warnings go to the terminal and to the window, which does not exist yet for the first ones.
	var app *scene.App
	var early []string
	warn := func(message string) {
		cmd.PrintErrln("saucerhunt: warning:", message)
		if app == nil {
			early = append(early, message)
		} else {
			app.Warn(message)
		}
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		warn(fmt.Sprintf("settings and scores are not being saved: %v", err))
	} else {
		dir = filepath.Join(dir, "saucerhunt")
	}
	options.Store, options.Now, options.Contest = profile.Open(dir, f.replayDir, warn), time.Now, contest(cmd)
	options.Learn = func(config headless.Config) (headless.Knowledge, error) {
		return headless.Learn(cmd.Context(), config, headless.Options{})
	}
	options.Saved = func(path string, r replay.Replay) {
		fmt.Fprintf(cmd.OutOrStdout(), "Score %v, replay %s\n", r.Points.Float(), path) //nolint:errcheck // the replay is saved, and the game can go on
	}
	app = scene.New(options)
	for _, message := range early {
		app.Warn(message)
	}

	var frames results.Durations
	if err := arcade.Run(cmd.Context(), app, &frames); err != nil {
		if options.Replay != nil {
			return fmt.Errorf("%w; --verify checks a replay with no window", err)
		}
		return fmt.Errorf("%w; 'saucerhunt run' plays with no window", err)
	}
	if ms := frames.Milliseconds(); f.frameTimes {
		cmd.PrintErrf("frame time: mean %.1f ms, 95th percentile %.1f ms, longest %.1f ms\n", ms.Mean, ms.P95, ms.Max)
	}
	if cmd.Context().Err() != nil {
		return interruption("the window was closed")
	}
	return nil
}
