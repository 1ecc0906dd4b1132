package main

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"saucerhunt/headless/hunt"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/results/vary"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [CONFIG]",
		Short: "Play the same games under several queue policies and say which is better",
		Long: `Play the same saucers under each queue policy, and test the difference in points
game by game. The games are played again with no gap, and with saucers that
survive hits, to show whether a gain is delay saved or only a matter of which
bullet takes the kill. Three or more policies are ranked, with corrected p-values.

The policies are ` + prose.List(hunt.PolicyNames(), "and") + `.
For the target range, it compares the ways to hide latency instead.

` + configHelp(paperPreset),
		Example: `  saucerhunt compare
  saucerhunt compare salvo --set saucer.dies_on_hit=false
  saucerhunt compare salvo --policies all --set network.link=cable --games 200
  saucerhunt compare salvo --policies fifo,priority,lookahead --bound
  saucerhunt compare --policies priority,fifo --games 10000 --format markdown
  saucerhunt compare range --set network.latency_ms=400 --games 100`,
		Args: atMostArgs(1),
	}
	lists := map[string]*choicesFlag{} // by flag
	for _, row := range games() {
		if compared := row.info().compared; lists[compared.many] == nil {
			lists[compared.many] = &choicesFlag{compared.one, compared.many, compared.all, compared.usual}
			cmd.Flags().Var(lists[compared.many], compared.many, compared.help)
		}
	}
	flags := addExperimentFlags(cmd, paperPreset, "each game, the result and plots")
	cmd.Flags().BoolVar(&flags.bound, "bound", false, "add the most that any order could have scored, knowing the future")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.loadToPlay(args)
		if err != nil {
			return err
		}
		compared := config.info().compared
		for _, flag := range slices.Sorted(maps.Keys(lists)) {
			if flag != compared.many && cmd.Flags().Changed(flag) {
				return badInputf("--%s: is for %s, and this config is %s; use --%s", flag, gameComparing(flag).name, config.info().name, compared.many)
			}
		}
		if _, isHunt := asHunt(config); flags.bound && !isHunt {
			return badInputf("--bound: there is none for %s, which has no order of sending to choose", config.info().name)
		}
		if schema.Sets(flags.overrides, compared.key) {
			return badInputf("--set %s: that is what is compared; list the %s in --%[2]s", compared.key, compared.many)
		}
		return flags.runExperiment(cmd, config.varying(vary.Only(compared.key, lists[compared.many].values)))
	}
	return cmd
}
