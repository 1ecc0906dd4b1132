package main

import (
	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/messages"
	"saucerhunt/headless/runner"
	"saucerhunt/uplink"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [CONFIG] --policy NAME",
		Short: "Print a policy and its link as a file for your game to load",
		Long: `Have a policy learn a config, and print it as JSON, with the uplink's settings and
the flows. In Go, uplink.Load reads that file. Without --policy, it is the config's.

` + configHelp(shooterPreset),
		Example: "  saucerhunt export shooter --policy lookahead > uplink.json",
		Args:    atMostArgs(1),
	}
	policy := cmd.Flags().String("policy", "", "the policy's `NAME`")
	source := addConfigFlags(cmd, shooterPreset)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *policy != "" {
			source.overrides = append(source.overrides, game.PolicyKey+"="+*policy)
		}
		loaded, err := source.load(args)
		if err != nil {
			return err
		}
		var config hunt.Config
		switch l := loaded.(type) {
		case loadedAs[hunt.Config]:
			config = l.config.Base
		case loadedAs[messages.Config]:
			config = l.config.Base.Hunt()
		default:
			return badInputf("%s: is %s, which has no policy", source.source(args), loaded.info().name)
		}
		warnOf(cmd, warningsOf(loaded.varying(nil), game.Venue{})...)
		options, err := learnedUplink(cmd, config)
		if err != nil {
			return err
		}
		if err := uplink.Save(cmd.OutOrStdout(), options); err != nil {
			return badInputf("%s: %w", config.Network.Policy, err)
		}
		cmd.PrintErrln("Exported the policy", config.Network.Policy, "for", source.source(args))
		return nil
	}
	return cmd
}

func learnedUplink(cmd *cobra.Command, config hunt.Config) (uplink.Options, error) {
	if config.PlayerIsBot() || config.PolicyIsBot() {
		return uplink.Options{}, badInput{hunt.ErrBotsPlayHeadless}
	}
	g, err := learnedGame(cmd, config)
	if err != nil {
		return uplink.Options{}, err
	}
	return g.Uplink(0), nil
}

// learnedGame returns a game of one condition, whose policy has learned.
func learnedGame(cmd *cobra.Command, config hunt.Config) (*hunt.Game, error) {
	g, progress := new(hunt.Game), newProgress(cmd.ErrOrStderr())
	defer progress.clear()
	if err := g.Add(hunt.Condition{Config: config}); err != nil {
		return nil, err
	}
	err := g.Learn(cmd.Context(), 0, &runner.Meter{Report: progress.show})
	if cmd.Context().Err() != nil {
		return nil, interruption("the policy had not finished learning")
	}
	return g, err
}
