package main

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/netplay/website"
	"saucerhunt/results"
	"saucerhunt/results/exact"
)

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [CONFIG]",
		Short: "Run games for players on the network and in browsers",
		Long: `Run games for 'saucerhunt join', over UDP, and for browsers, at the same port.
It holds each player at network.latency_ms, adding only what the real path lacks.
Players may pick another compensation or latency, or the other game, unless
netplay.players_choose is false. Each game's log is written as it is played, for
'saucerhunt replay'. No log is ever deleted. Ctrl-C ends the games and keeps their logs.

` + configHelp(arcadePreset),
		Example: `  saucerhunt serve
  saucerhunt serve range --set netplay.compensation=timewarp --set network.jitter_ms=20
  saucerhunt serve range --listen 127.0.0.1:8000 --out runs/lab`,
		Args: atMostArgs(1),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	listen := addListenFlag(cmd)
	source, logs := addConfigFlags(cmd, arcadePreset), folderFlag(filepath.Join("runs", "serve"))
	flags.Var(&logs, "out", "save the games' logs in this folder")
	seed := wholeFlag{most: math.MaxUint64}
	maxGames := wholeFlag{value: server.DefaultMaxGames, least: 1, most: 100_000}
	flags.Var(&seed, "seed", "picks the games' targets (default: a fresh seed for each game)")
	flags.Var(&maxGames, "max-games", "the most games at once")
	quota := wholeFlag{value: 1000, least: 1, most: 1 << 40}
	flags.Var(&quota, "log-quota", "MB of logs in the folder, past which new games get none")
	origins := flags.StringArray("origin", nil, "a `HOST` whose pages may connect, as behind a proxy; repeatable")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := source.load(args)
		if err != nil {
			return err
		}
		warnOf(cmd, warningsOf(config.varying(nil), game.Venue{Screen: true, Server: true})...)
		menu, err := config.serverMenu(cmd)
		if errors.As(err, new(interruption)) {
			return err
		} else if err != nil {
			return badInputf("%s: %w", source.source(args), err)
		}
		if err := logs.claim(checkWritable); err != nil {
			return err
		}
		options := server.Options{Menu: menu, MaxGames: int(maxGames.value), LogQuota: int64(quota.value) * 1e6}
		if flags.Changed("seed") {
			options.NextGame = gamesFrom(game.ID{Seed: seed.value, Number: 1})
		}
		return serve(cmd, options, listen, *origins, logs.String())
	}
	return cmd
}

// menuOf offers the first game and, if players may choose, the other.
func menuOf(first, other netplay.Game) netplay.Menu {
	if !first.Netplay.PlayersChoose {
		return netplay.NewMenu(first)
	}
	return netplay.NewMenu(first, other)
}

func serve(cmd *cobra.Command, options server.Options, listen *listenFlag, origins []string, logs string) error {
	// A closed standard output must not end the games.
	signal.Ignore(syscall.SIGPIPE)
	var lateness exact.Durations
	ended, unsaved := 0, 0
	options.Ticked = lateness.Add
	news := newAsyncPrinter()
	options.Warn = func(id game.ID, trouble string) {
		news.printf(cmd.ErrOrStderr(), "saucerhunt: warning: game %d: %s\n", id.Number, trouble)
	}
	options.Logs = logs
	options.Saved = func(log server.Log, path string, err error) {
		ended++
		switch {
		case err != nil && path != "":
			unsaved++
			options.Warn(log.ID, "the end of its log was not saved: "+prose.Cause(err).Error())
		case errors.Is(err, server.ErrQuota):
			unsaved++
			path = "not saved"
			options.Warn(log.ID, fmt.Sprintf("its log was not saved, since %s holds its quota of %d MB; move some logs away, or raise --log-quota", logs, options.LogQuota/1e6))
		case err != nil:
			unsaved++
			path = "not saved"
			options.Warn(log.ID, "its log was not saved: "+err.Error())
		}
		news.printf(cmd.OutOrStdout(), "Game %d, %s: score %v, compensation %s, round trip %.0f ms, %s; log %s\n",
			log.ID.Number, log.Game.Name(), log.Points.Float(), log.Game.Netplay.Compensation, numeric.Millis(log.RoundTrip()), log.Ending, path)
	}
	games, site := server.New(options), website.Embedded(webclient.Lobby)
	address, err := games.Listen(listen.String(), server.Web{Site: site, Origins: origins})
	if err != nil {
		games.Close()
		return listen.failed(err)
	}
	announce(cmd, options.Menu.Games[0], address, site.Built())

	<-cmd.Context().Done()
	games.Close()
	news.close()
	if ms := results.SpreadOf(&lateness); ended > 0 {
		cmd.PrintErrf("Ticks were late by %.1f ms on average, %.1f ms at the 95th percentile and %.1f ms at most.\n", ms.Mean, ms.P95, ms.Max)
	}
	if unsaved > 0 {
		return fmt.Errorf("the server has shut down, and the logs of %d of %d games were not saved in full", unsaved, ended)
	}
	return interruption("the server has shut down, and every game's log is in " + logs)
}

func announce(cmd *cobra.Command, g netplay.Game, address netip.AddrPort, built bool) {
	say(cmd, "Serving %s on %s: round trip %v ms, compensation %s.\n  saucerhunt join %s\n  http://%[5]s/\n",
		g.Name(), address, numeric.Millis(g.Latency()), g.Netplay.Compensation, reachable(address))
	if g.Capped() {
		warnOf(cmd, "netplay.max_rewind_ms keeps time warp from reaching as far back as the latency.")
	}
	if !built {
		warnOf(cmd, website.NotBuilt)
	}
}
