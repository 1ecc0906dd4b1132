package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/fileio"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/study"
	"saucerhunt/labs/sweeps"
)

// The presets that commands default to.
const (
	paperPreset  = "paper"
	arcadePreset = "arcade"
	impactPreset = "impact"
	rangePreset  = "range"
	salvoPreset  = "salvo"
)

func configHelp(preset string) string {
	return "CONFIG is a preset's name (see 'saucerhunt config list') or a TOML file's path.\nThe default is " + preset + "."
}

// configFlags are the flags of every command that takes a CONFIG.
type configFlags struct {
	preset    string
	overrides []string
}

func addConfigFlags(cmd *cobra.Command, preset string) *configFlags {
	f := &configFlags{preset: preset}
	cmd.Flags().StringArrayVar(&f.overrides, "set", nil, "set a config key with `KEY=VALUE`, as in network.gap_ms=50; repeatable")
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var names []cobra.Completion
		for _, preset := range configs.Presets() {
			names = append(names, preset.Name)
		}
		return names, cobra.ShellCompDirectiveDefault
	}
	return f
}

// A loaded is a config of either game, with what a sweep varies in it. Exactly one of the grids is set.
type loaded struct {
	hunt    *configs.Grid[headless.Config]
	targets *configs.Grid[netplay.RangeConfig]
	// It was loaded from these.
	source    configs.Source
	overrides []string
}

func (l loaded) grid() sweeps.Grid {
	if l.targets != nil {
		return sweeps.OfRange(*l.targets)
	}
	return sweeps.OfHunt(*l.hunt)
}

func (l loaded) network() game.NetworkConfig {
	if l.targets != nil {
		return l.targets.Base.Network
	}
	return l.hunt.Base.Network
}

func (f *configFlags) load(args []string, variations ...string) (loaded, error) {
	source, err := configs.Open(f.source(args))
	l := loaded{source: source, overrides: f.overrides}
	switch {
	case slices.Contains(study.Presets(), strings.ToLower(f.source(args))), source.HasTable("study"):
		err = fmt.Errorf("%s: is a study's design, and no game's config; see 'saucerhunt study --help'", f.source(args))
	case err != nil:
	case source.HasTable(netplay.RangeTable):
		l.targets = new(configs.Grid[netplay.RangeConfig])
		*l.targets, err = configs.GridOf(netplay.DefaultRangeConfig(), source, f.overrides, variations)
	default:
		l.hunt = new(configs.Grid[headless.Config])
		*l.hunt, err = configs.GridOf(headless.DefaultConfig(), source, f.overrides, variations)
	}
	if err != nil {
		return l, badInput{err}
	}
	return l, nil
}

func (f *configFlags) source(args []string) string {
	if len(args) == 0 {
		return f.preset
	}
	return args[0]
}

// readInput returns a text file's name for messages, and its text. A path of - is standard input.
func readInput(path string, stdin io.Reader, limit int) (name, text string, err error) {
	if path == "-" {
		text, err = fileio.ReadTextFrom(stdin, limit)
		return "standard input", text, err
	}
	text, err = fileio.ReadText(path, limit)
	return path, text, err
}
