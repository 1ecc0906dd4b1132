package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"saucerhunt/arcade"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/results/present"
)

func newJoinCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join HOST:PORT",
		Short: "Play on a server, over UDP",
		Long: `Play on a server that 'saucerhunt serve' runs. Its lobby lets you pick the game,
the compensation and the round trip, if the server allows that.`,
		Example: `  saucerhunt join 127.0.0.1:7777
  saucerhunt join 127.0.0.1:7777 --ai --set netplay.compensation=timewarp --set network.latency_ms=300`,
		Args: oneArg("the server, as in " + defaultAddress),
	}
	overrides := cmd.Flags().StringArray("set", nil, "ask for netplay.compensation or network.latency_ms, with `KEY=VALUE`; repeatable")
	byAI := cmd.Flags().Bool("ai", false, "open no window: let the AI play the server's game once, and print how it went")
	window := addWindowFlags(cmd)
	window.withoutWindow = "--ai plays with no window"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// People paste the address that their browser shows.
		address := strings.TrimSuffix(strings.TrimPrefix(args[0], "http://"), "/")
		if err := checkAddress(address, 1); err != nil {
			return badInput{err}
		}
		if _, err := chosen(netplay.Choice{Compensation: game.NoCompensation}, *overrides); err != nil {
			return err
		}
		dial := netplay.UDP(address)
		menu, err := netplay.FetchMenu(cmd.Context(), dial)
		if cmd.Context().Err() != nil {
			return interruption("the game had not started")
		} else if err != nil {
			return fmt.Errorf("%s: %w", address, err)
		}
		choice, _ := chosen(menu.Default(0), *overrides) // they were checked above
		if _, err := menu.Resolve(choice); err != nil {
			return badInputf("--set: %w", err)
		}
		if *byAI {
			return joinAsAI(cmd, dial, menu, choice)
		}
		return window.open(cmd, arcade.Options{
			Open:   arcade.Lobby(),
			Server: arcade.Server{Name: "Back to the server", Place: "On the server at " + address + ", over UDP", Dial: dial, Menu: menu, First: choice},
		})
	}
	return cmd
}

// request holds the keys that a player may set.
type request struct {
	Network struct {
		LatencyMS float64 `toml:"latency_ms" range:"0,4000"`
	} `toml:"network"`
	Netplay struct {
		Compensation game.Compensation `toml:"compensation"`
	} `toml:"netplay"`
}

func (r request) Check() error { return schema.Check("", r) }

// chosen applies the --set overrides to a choice.
func chosen(choice netplay.Choice, overrides []string) (netplay.Choice, error) {
	var r request
	r.Network.LatencyMS, r.Netplay.Compensation = numeric.Millis(choice.Latency), choice.Compensation
	r, err := configs.Parse(r, "join", "", overrides...)
	if unknown, ok := errors.AsType[*schema.UnknownKeyError](err); ok {
		return choice, badInputf("--set %s: the server decides all but netplay.compensation and network.latency_ms", unknown.Key)
	} else if err != nil {
		return choice, badInput{err}
	}
	choice.Latency, choice.Compensation = numeric.FromMillis(r.Network.LatencyMS), r.Netplay.Compensation
	return choice, nil
}

func joinAsAI(cmd *cobra.Command, dial netplay.Dialer, menu netplay.Menu, choice netplay.Choice) error {
	began := time.Now()
	visit, err := sim.Visit(cmd.Context(), dial, menu, choice, arcade.RandomGame())
	switch {
	case cmd.Context().Err() != nil:
		return interruption("the game was left")
	case err != nil:
		return err
	}
	g, _ := menu.Resolve(choice) // it has just been played
	if g.PathTooSlow(visit.Path) {
		warnOf(cmd, fmt.Sprintf("the real path takes %.0f ms, which is already more than the %v ms to be held", numeric.Millis(visit.Path), numeric.Millis(g.Latency())))
	}
	if warning := g.RewindWarning(visit.RoundTrip); warning != "" {
		warnOf(cmd, warning)
	}
	seconds := time.Since(began).Seconds()
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s, compensation %s: the AI scored %v, with %s in %s.\n"+
		"Round trip %.1f ms, of which the real path takes %.1f. Bytes a second: %.0f down, %.0f up.\n",
		g.Name(), g.Netplay.Compensation, visit.Points.Float(), present.Counted(visit.Hits, "hit"), present.Counted(visit.Shots, "shot"),
		numeric.Millis(visit.RoundTrip), numeric.Millis(visit.Path), float64(visit.Traffic.Down)/seconds, float64(visit.Traffic.Up)/seconds)
	return err
}
