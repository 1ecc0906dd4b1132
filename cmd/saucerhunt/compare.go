package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/prose"
	"saucerhunt/results/report"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [CONFIG]",
		Short: "Play the same games under several queue policies and say which is better",
		Long: `Play the same saucers under each queue policy, and test the difference in points
game by game. The games are played again with no gap, and with saucers that
survive hits, to show whether a gain is delay saved or only a matter of which
bullet takes the kill. Three or more policies are ranked, with corrected p-values.

The policies are ` + prose.List(game.FIFO.Choices(), "and") + `.

` + configHelp(paperPreset),
		Example: `  saucerhunt compare
  saucerhunt compare salvo --set saucer.dies_on_hit=false
  saucerhunt compare salvo --policies all --set network.link=cable --games 200
  saucerhunt compare --policies priority,fifo --games 10000 --format markdown`,
		Args: atMostArgs(1),
	}
	policies := policiesFlag{game.FIFO, game.Priority}
	cmd.Flags().Var(&policies, "policies", "policies, the baseline first; or all")
	flags := addExperimentFlags(cmd, paperPreset, "each game, the result and plots")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return flags.conduct(cmd, args, func(ctx context.Context, config headless.Config, options headless.Options) (report.Report, int, error) {
			comparison, err := headless.Compare(ctx, config, policies, options)
			if len(comparison.Runs) == 0 {
				return report.Report{}, 0, err
			}
			return report.OfComparison(comparison), comparison.Runs[0].Games, err
		}, true, "--policies", policies.String())
	}
	return cmd
}

// A policiesFlag is two or more different policies, separated by commas.
type policiesFlag []game.PolicyName

func (f *policiesFlag) Type() string { return "LIST" }

func (f *policiesFlag) String() string {
	names := make([]string, len(*f))
	for i, policy := range *f {
		names[i] = string(policy)
	}
	return strings.Join(names, ",")
}

func (f *policiesFlag) Set(text string) error {
	var policies policiesFlag
	if strings.EqualFold(strings.TrimSpace(text), "all") {
		text = strings.Join(game.FIFO.Choices(), ",")
	}
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		policy, err := parseChoice[game.PolicyName]("policy", name)
		if err != nil {
			return err
		}
		if slices.Contains(policies, policy) {
			return fmt.Errorf("%s is listed twice; list each policy once", policy)
		}
		policies = append(policies, policy)
	}
	if len(policies) < 2 {
		return errors.New("a comparison needs two policies, as in fifo,priority; for one, use 'saucerhunt run'")
	}
	*f = policies
	return nil
}
