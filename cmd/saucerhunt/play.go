package main

import (
	"math"
	"sync/atomic"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/results/vary"
)

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [CONFIG]",
		Short: "Open the game (also what no command does)",
		Long: `Open the game in a window. Every round is saved as a replay, whose path is printed.

` + configHelp(arcadePreset) + ` The network chosen in the game's settings applies only
when there is no CONFIG, --set or --watch.`,
		Example: `  saucerhunt play
  saucerhunt play --set network.latency_ms=200 --set pipeline.fps=30
  saucerhunt play salvo --watch --seed 1 --game 17
  saucerhunt play invasion --set invasion.stage=7
  saucerhunt play range`,
		Args: atMostArgs(1),
	}
	addPlay(cmd)
	return cmd
}

// addPlay gives a command the flags and the action of play.
func addPlay(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	seed := wholeFlag{most: math.MaxUint64}
	number := wholeFlag{value: 1, least: 1, most: headless.MaxGames}
	flags.Var(&seed, "seed", "picks the saucers (default: a fresh seed for each round)")
	flags.Var(&number, "game", "with --seed, the first game, numbered as in games.csv")
	watch := flags.Bool("watch", false, "watch the AI, or a bot, play")
	source := addConfigFlags(cmd, arcadePreset)
	window := addWindowFlags(cmd)
	flags.Var(&window.replayDir, "out", "save replays in this folder, in place of the config folder")
	source.bots = addBotFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer source.bots.close()
		if source.bots.given() && !*watch {
			return badInputf("--bot and --policy-bot need --watch: a bot plays in lock step, which a person cannot")
		}
		if flags.Changed("game") && !flags.Changed("seed") {
			return badInputf("--game: needs --seed; run and compare use --seed 1 unless told otherwise")
		}
		config, err := source.load(args)
		if err != nil {
			return err
		}
		if err := window.replayDir.claim(checkWritable); err != nil {
			return err
		}
		config = config.varying(nil)
		if err := source.bots.check(cmd, config); err != nil {
			return err
		}
		if compared := config.info().compared[0]; compared.choosable {
			config = config.varying(vary.Only(compared.key, config.choices(compared.key)))
		}
		warnOf(cmd, warningsOf(config, game.Venue{Screen: true})...)
		window.watch = *watch
		window.ownConfig = len(args) > 0 || len(source.overrides) > 0
		if flags.Changed("seed") {
			window.nextGame = gamesFrom(game.ID{Seed: seed.value, Number: int(number.value)})
		}
		options, err := config.windowOptions(cmd, window)
		if err != nil {
			return err
		}
		source.bots.close()
		return window.open(cmd, options)
	}
}

// gamesFrom returns a function that gives consecutive games, starting at first. It is safe for concurrent use.
func gamesFrom(first game.ID) func() game.ID {
	var taken atomic.Int64
	return func() game.ID { return game.ID{Seed: first.Seed, Number: first.Number + int(taken.Add(1)) - 1} }
}
