package main

import (
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/labs/gym"
)

func newEnvCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "env [CONFIG]",
		Short:   "Step games for the Python package",
		Long:    "Step games for the Python package, which starts this command and talks to it in binary frames.\n\n" + configHelp(salvoPreset),
		Example: "  saucerhunt env --help",
		Args:    atMostArgs(1),
		Hidden:  true,
	}
	role, envs := &choiceFlag[gym.Role]{what: "role", value: gym.Player}, wholeFlag{value: 1, least: 1, most: gym.MostEnvs}
	cmd.Flags().Var(role, "role", "what the agent plays: player or policy")
	cmd.Flags().Var(&envs, "envs", "games that step together")
	source := addConfigFlags(cmd, salvoPreset)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// The frames must not pass through the command's own output, which escapes control characters.
		if _, err := io.WriteString(os.Stdout, gym.Greeting); err != nil {
			return err
		}
		config, err := source.load(args)
		if err != nil {
			return err
		}
		grid, isHunt := asHunt(config.varying(nil))
		if !isHunt {
			return badInputf("%s: is %s, and the environments play Saucer Hunt", source.source(args), config.info().name)
		}
		// The batch is made where it is used, since its coroutines cannot leave the main thread, to which Ebiten locks this goroutine.
		_, err = unlessInterrupted(cmd.Context(), "the environments were closed", func() (struct{}, error) {
			batch, err := gym.NewBatch(cmd.Context(), grid.Base, role.value, int(envs.value))
			if err != nil {
				return struct{}{}, badInput{err}
			}
			defer batch.Close()
			runtime.GOMAXPROCS(1) // the agent waits for each step, so another thread would only spin
			return struct{}{}, batch.Serve(os.Stdin, os.Stdout, warningsOf(config.varying(nil), game.Venue{}))
		})
		return err
	}
	return cmd
}
