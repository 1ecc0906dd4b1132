package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"saucerhunt/arcade"
	"saucerhunt/internal/fileio"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/replay"
)

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Watch a recorded game, or check its score with no window",
		Long: `Watch a recorded game, with pause, single step, speed and seek.

The game saves every round in the replays folder of its config folder, and prints
the file's path. A server's log of a game is a replay too.`,
		Example: `  saucerhunt replay round.json
  saucerhunt replay round.json --verify`,
		Args: oneArg("a replay's file"),
	}
	verify := cmd.Flags().Bool("verify", false, "open no window: play the presses again and check the final score")
	window := addWindowFlags(cmd)
	window.withoutWindow = "--verify checks a replay with no window"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		recorded, err := readRecorded(args[0])
		if err != nil {
			return badInputf("%s: %w", args[0], err)
		}
		mismatch := recorded.verify(cmd.Context())
		switch {
		case cmd.Context().Err() != nil:
			return interruption("the replay was not checked")
		case *verify && mismatch != nil:
			return fmt.Errorf("%s: does not verify: %w", args[0], mismatch)
		case *verify:
			_, err := fmt.Fprintln(cmd.OutOrStdout(), recorded.verified)
			recorded.printNote(cmd)
			return err
		case mismatch != nil:
			warnOf(cmd, fmt.Sprintf("%s does not verify: %v", args[0], mismatch))
		}
		recorded.printNote(cmd)
		return window.open(cmd, recorded.window())
	}
	return cmd
}

// A recorded is a round's replay or a server's log.
type recorded struct {
	verify   func(context.Context) error
	verified string // what to print if verify succeeds
	note     string // for standard error, or ""
	// window returns the options that open it in the viewer.
	window func() arcade.Options
}

func (r recorded) printNote(cmd *cobra.Command) {
	if r.note != "" {
		cmd.PrintErrln(r.note)
	}
}

func readRecorded(path string) (recorded, error) {
	text, err := fileio.ReadText(path, replay.SizeLimit)
	if err != nil {
		return recorded{}, err
	}
	if server.IsLog(text) {
		log, err := server.ParseLog(text)
		return recordedLog(log), err
	}
	if replay.IsInvasion(text) {
		r, err := replay.ParseInvasion(text)
		if err != nil {
			return recorded{}, err
		}
		return recorded{
			verify:   func(context.Context) error { return r.Verify() },
			verified: fmt.Sprintf("Score %v verified: inputs %d, ticks %d", r.Points.Float(), len(r.Inputs), r.Ticks),
			window:   func() arcade.Options { return arcade.Options{Open: arcade.Viewer(arcade.Recording{Invasion: r})} },
		}, nil
	}
	r, err := replay.Parse(text)
	return recorded{
		verify:   r.Verify,
		verified: fmt.Sprintf("Score %v verified: presses %d, ticks %d", r.Points.Float(), len(r.Inputs), r.Ticks),
		window:   func() arcade.Options { return viewerOf(&r) },
	}, err
}

func viewerOf(r *replay.Replay) arcade.Options {
	return arcade.Options{Open: arcade.Viewer(arcade.Recording{Replay: r}), Setup: &arcade.Setup{Config: r.Config, Knowledge: r.Knowledge}, OwnNetwork: true}
}

func recordedLog(log server.Log) recorded {
	var unfinished string
	if log.Ending != server.Finished {
		unfinished = fmt.Sprintf("The game did not finish. Its ending is %.200q.", log.Ending)
	}
	return recorded{
		note:     unfinished,
		verify:   func(context.Context) error { return log.Verify() },
		verified: fmt.Sprintf("Score %v verified: shots %d, ticks %d", log.Points.Float(), log.Score().Shots, log.Ticks()),
		window: func() arcade.Options {
			return arcade.Options{Open: arcade.Viewer(arcade.Recording{Log: new(log.Recording())}), OwnNetwork: true}
		},
	}
}
