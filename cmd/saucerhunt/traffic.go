package main

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"saucerhunt/results/report"
)

func newTrafficCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "traffic FILE...",
		Short: "Predict a game's network load from packet captures",
		Long: `Measure any UDP game in a packet capture, and forecast what more players will need,
by Branch and Armitage's model. Start with a two-player game. Captures of larger
games test the model, and give a fitted line where it fails, as it often does.
A model that the captures reject gives no forecast.

FILE is pcap or pcapng, gzipped or not, or - for standard input.`,
		Example: `  saucerhunt traffic labs/traffic/testdata/openarena-2p.pcap.gz labs/traffic/testdata/openarena-4p.pcapng.gz --captured 2,4 --players 4,16,64
  saucerhunt traffic labs/traffic/testdata/openarena-2p.pcap.gz labs/traffic/testdata/openarena-8p.pcap.gz --captured 2,8 --out runs/traffic`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return badInputf("name a capture; usage: %s", cmd.UseLine())
			}
			return nil
		},
	}
	players, mtu := playersFlag(2, 4, 8, 16, 32), wholeFlag{value: 1500, least: 68, most: math.MaxUint16}
	cmd.Flags().Var(&players, "players", "the sizes of game to forecast")
	cmd.Flags().Var(&mtu, "mtu", "the longest IP packet that the path carries whole")
	flags := addModelFlags(cmd, "picks the resamples for the intervals")
	output := addOutputFlags(cmd, "the report and its plots")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		model, err := flags.fit(cmd, args)
		if err != nil {
			return err
		}
		result := model.Report(slices.Compact(slices.Sorted(slices.Values(players.counts))), int(mtu.value))
		return output.saveAndPrint(cmd, result, func() (string, error) {
			figures := sha256.New()
			err := result.Write(figures, report.CSV)
			return fmt.Sprintf("Traffic whose figures have SHA-256 %x.", figures.Sum(nil)), err
		})
	}
	cmd.AddCommand(newTrafficUplinkCommand(), newTrafficGenerateCommand())
	return cmd
}
