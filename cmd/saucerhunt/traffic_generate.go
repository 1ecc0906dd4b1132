package main

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"saucerhunt/internal/fileio"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/traffic"
	"saucerhunt/results/present"
)

func newTrafficGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate [FILE...] --to FILE",
		Short: "Write a synthetic capture of a game of any size",
		Long: `Write a synthetic capture as pcap, by the forecast from the captures that are named,
or else by the paper's figures for Quake 3. It never replaces a file.`,
		Example: `  saucerhunt traffic generate --players 8 --to quake-8.pcap
  saucerhunt traffic generate labs/traffic/testdata/openarena-2p.pcap.gz labs/traffic/testdata/openarena-8p.pcap.gz --captured 2,8 --players 16 --to arena-16.pcap`,
	}
	to := cmd.Flags().String("to", "", "the `FILE` to write")
	players := wholeFlag{value: 2, least: 1, most: traffic.MaxPlayers}
	seconds := wholeFlag{value: 60, least: 1, most: 86_400}
	cmd.Flags().Var(&players, "players", "the size of the game")
	cmd.Flags().Var(&seconds, "seconds", "its length")
	flags := addModelFlags(cmd, "picks the packets: the same seed gives the same file")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *to == "" {
			return badInputf("name the file to write, as in --to game.pcap")
		} else if _, err := os.Lstat(*to); err == nil {
			return badInputf("--to %s: is there already; remove it, or name another", *to)
		}
		source, err := flags.synthetic(cmd, args, int(players.value))
		if err != nil {
			return err
		}
		file, err := fileio.Create(*to)
		if err != nil {
			return badInputf("--to %s: %w", *to, prose.Cause(err))
		}
		defer file.Discard()
		buffered := bufio.NewWriterSize(file, 1<<16)
		packets, err := source.Write(cmd.Context(), buffered, time.Duration(seconds.value)*time.Second, flags.seed.value)
		if cmd.Context().Err() != nil {
			return interruption("nothing was written")
		}
		if err = cmp.Or(err, buffered.Flush()); err == nil {
			err = file.Commit()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", *to, prose.Cause(err))
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s: %s of a synthetic game of %s, by %s.\n",
			*to, present.Counted(packets, "packet"), present.Counted(int(players.value), "player"), source.Basis)
		return err
	}
	return cmd
}

func (f *modelFlags) synthetic(cmd *cobra.Command, paths []string, players int) (traffic.Synthetic, error) {
	if len(paths) == 0 {
		for _, name := range append(slices.Sorted(maps.Keys(f.sizes)), "server", "duplicates", "dropped", "captured") {
			if cmd.Flags().Changed(name) {
				return traffic.Synthetic{}, badInputf("--%s is about a capture; name one, or leave it out", name)
			}
		}
		return traffic.Quake3(players), nil
	}
	model, err := f.fit(cmd, paths)
	if err != nil {
		return traffic.Synthetic{}, err
	}
	source, err := model.Synthetic(players)
	if err != nil {
		return source, badInput{err}
	}
	return source, nil
}
