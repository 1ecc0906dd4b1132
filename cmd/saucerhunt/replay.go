package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"saucerhunt/internal/arcade/scene"
	"saucerhunt/replay"
)

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Watch a recorded game, or check its score with no window",
		Long: `Watch a recorded game, with pause, single step, speed and seek.

The game saves every round in the replays folder of its config folder, and prints
the file's path.`,
		Example: `  saucerhunt replay round.json
  saucerhunt replay round.json --verify`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return badInputf("name a replay's file; usage: %s", cmd.UseLine())
			}
			return atMostArgs(1)(cmd, args)
		},
	}
	verify := cmd.Flags().Bool("verify", false, "open no window: play the presses again and check the final score")
	window := addWindowFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		recording, err := replay.Load(args[0])
		if err != nil {
			return badInput{err}
		}
		mismatch := recording.Verify(cmd.Context())
		switch {
		case cmd.Context().Err() != nil:
			return interruption("the replay was not checked")
		case *verify && mismatch != nil:
			return fmt.Errorf("%s: does not verify: %w", args[0], mismatch)
		case *verify:
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Score %v verified: presses %d, ticks %d\n",
				recording.Points.Float(), len(recording.Inputs), recording.Ticks)
			return err
		case mismatch != nil:
			cmd.PrintErrf("saucerhunt: warning: %s does not verify: %v\n", args[0], mismatch)
		}
		setup, err := scene.NewSetup(recording.Config, recording.Knowledge())
		if err != nil {
			return err
		}
		return window.open(cmd, scene.Options{Setup: setup, OwnNetwork: true, Replay: &recording})
	}
	return cmd
}
