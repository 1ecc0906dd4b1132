package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/results/vary"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [CONFIG]",
		Short: "Play the same games under several policies or players, and rank them",
		Long: `Play the same saucers under each queue policy, and test the difference in points
game by game. The games are played again with no gap, and with saucers that
survive hits, to show whether a gain is delay saved or only a matter of which
bullet takes the kill. Three or more policies are ranked, with corrected p-values.

The policies are ` + prose.List(hunt.PolicyNames(), "and") + `.
With --players it compares players, ours or bots, under one policy.
For a config of flows alone, it ranks the policies on the worth of the messages.
For the target range, it compares the ways to hide latency instead.

` + configHelp(paperPreset),
		Example: `  saucerhunt compare
  saucerhunt compare salvo --set saucer.dies_on_hit=false
  saucerhunt compare salvo --policies all --set network.link=cable --games 200
  saucerhunt compare salvo --policies fifo,priority,lookahead --bound
  saucerhunt compare --policies priority,fifo --games 10000 --format markdown
  saucerhunt compare salvo --players ideal,chooser,human
  saucerhunt compare range --set network.latency_ms=400 --games 100`,
		Args: atMostArgs(1),
	}
	var listFlags []string
	for _, row := range games() {
		for _, compared := range row.info().compared {
			if !slices.Contains(listFlags, compared.many) {
				listFlags = append(listFlags, compared.many)
				cmd.Flags().Var(&listFlag{strings.Join(compared.usual, ",")}, compared.many, compared.help)
			}
		}
	}
	flags := addExperimentFlags(cmd, paperPreset, "each game, the result and plots")
	cmd.Flags().BoolVar(&flags.bound, "bound", false, "add the most that any order could have scored, knowing the future")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.loadToPlay(args)
		if err != nil {
			return err
		}
		compared, err := chosenKey(config.info(), lists.Where(listFlags, cmd.Flags().Changed))
		if err != nil {
			return err
		}
		values, err := parseList(compared, cmd.Flag(compared.many).Value.String(), config.choices(compared.key))
		if err != nil {
			return badInputf("--%s: %w", compared.many, err)
		}
		if reason := whyNoBound(config, compared); flags.bound && reason != "" {
			return badInputf("--bound: %s", reason)
		}
		if schema.Sets(flags.overrides, compared.key) {
			return badInputf("--set %s: that is what is compared; list the %s in --%[2]s", compared.key, compared.many)
		}
		return flags.runExperiment(cmd, config.varying(vary.Only(compared.key, values)))
	}
	return cmd
}

// chosenKey returns what is compared, given the flags that have a list.
func chosenKey(info gameInfo, given []string) (comparedKey, error) {
	for _, flag := range given {
		if !info.takes(flag) {
			return comparedKey{}, badInputf("--%s: is for %s, and this config is %s; use --%s", flag, gameComparing(flag).name, info.name, info.compared[0].many)
		}
	}
	chosen := lists.Where(info.compared, func(c comparedKey) bool { return slices.Contains(given, c.many) })
	if len(chosen) > 1 {
		return comparedKey{}, badInputf("--%s and --%s: give one, and set the other with --set; to cross them, use 'saucerhunt sweep' with --vary %s and --vary %s",
			chosen[0].many, chosen[1].many, chosen[0].key, chosen[1].key)
	}
	return append(chosen, info.compared[0])[0], nil
}

// whyNoBound returns "" if the comparison can have one.
func whyNoBound(config loaded, compared comparedKey) string {
	switch grid, isHunt := asHunt(config); {
	case !isHunt:
		return "there is none for " + config.info().name + prose.Either(compared.key == game.PolicyKey, ", since it is a bound on points from weapons", ", which has no order of sending to choose")
	case compared.key == hunt.PlayerKey:
		return "each player has its own; compare policies, with --set player.model=NAME"
	case grid.Base.PlayerIsBot():
		return headless.ErrNoBoundForBot.Error()
	}
	return ""
}

// A listFlag is text that parseList reads, once the config says what the choices are.
type listFlag struct{ text string }

func (*listFlag) Type() string     { return "LIST" }
func (f *listFlag) String() string { return f.text }

func (f *listFlag) Set(text string) error {
	f.text = text
	return nil
}

// parseList reads two or more different choices, separated by commas.
func parseList(compared comparedKey, text string, choices []string) ([]string, error) {
	if strings.EqualFold(strings.TrimSpace(text), "all") {
		return choices, nil
	}
	var values []string
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		value, err := parseChoice(compared.one, name, choices)
		if err != nil {
			return nil, err
		}
		if slices.Contains(values, value) {
			return nil, fmt.Errorf("%s is listed twice; list each %s once", value, compared.one)
		}
		values = append(values, value)
	}
	if len(values) < 2 {
		return nil, fmt.Errorf("a comparison needs two %s, as in %s; for one, use 'saucerhunt run'", compared.many, strings.Join(choices[:2], ","))
	}
	return values, nil
}
