package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/prose"
	"saucerhunt/replay"
)

func newRecordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record [CONFIG] --out FILE",
		Short: "Play one headless game, and save it as a replay",
		Long: `Play one of the games of 'saucerhunt run', and save it as a replay. The replay
holds a bot's choices, so it verifies and shows without the bot.

` + configHelp(paperPreset),
		Example: `  saucerhunt record salvo --set network.policy=lookahead --game 17 --out game-17.json
  saucerhunt replay game-17.json --verify`,
		Args: atMostArgs(1),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	seed, number := wholeFlag{value: 1, most: math.MaxUint64}, wholeFlag{value: 1, least: 1, most: headless.MaxGames}
	flags.Var(&seed, "seed", "picks the saucers: the same seed gives the same games")
	flags.Var(&number, "game", "the game, numbered as in games.csv")
	source := addConfigFlags(cmd, paperPreset)
	path := flags.String("out", "", "the `FILE` to save, which must be new or a replay")
	source.bots = addBotFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer source.bots.close()
		if *path == "" {
			return badInputf("name the replay's file, as in --out game.json")
		}
		if err := replay.CheckReplaceable(*path); err != nil {
			return badInputf("--out %s: %w", *path, err)
		}
		config, err := source.load(args)
		if err != nil {
			return err
		}
		config = config.varying(nil)
		if err := source.bots.check(cmd, config); err != nil {
			return err
		}
		warnOf(cmd, warningsOf(config, game.Venue{})...)
		recorded, err := config.recordOne(cmd, game.ID{Seed: seed.value, Number: int(number.value)})
		if err != nil {
			return err
		}
		if err := replay.Save(recorded, *path); err != nil {
			return fmt.Errorf("--out %s: %w", *path, prose.Cause(err))
		}
		say(cmd, "Score %v, replay %s\n", recorded.Score().Float(), *path)
		return nil
	}
	return cmd
}

// recordGame plays one game headless, once its policy has learned.
func recordGame(cmd *cobra.Command, config hunt.Config, id game.ID) (replay.Replay, error) {
	g, err := learnedGame(cmd, config)
	if err != nil {
		return replay.Replay{}, err
	}
	world, knowledge, err := g.PlayOne(cmd.Context(), 0, id)
	switch {
	case cmd.Context().Err() != nil:
		return replay.Replay{}, interruption("the game was not finished")
	case err != nil:
		return replay.Replay{}, err
	}
	return replay.Of(config, id, knowledge, world), nil
}
