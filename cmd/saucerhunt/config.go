package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/present"
	"saucerhunt/internal/table"
)

// The presets that commands default to.
const (
	paperPreset  = "paper"
	arcadePreset = "arcade"
	impactPreset = "impact"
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
	cmd.Flags().StringArrayVar(&f.overrides, "set", nil, "override a config key with `KEY=VALUE`, as in network.gap_ms=50; repeatable")
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var names []cobra.Completion
		for _, preset := range configs.Presets() {
			names = append(names, preset.Name)
		}
		return names, cobra.ShellCompDirectiveDefault
	}
	return f
}

func (f *configFlags) load(args []string) (headless.Config, error) {
	grid, err := f.loadGrid(args)
	return grid.Base, err
}

// warnings adds to the network's own those about an override that does nothing.
func (f *configFlags) warnings(config headless.Config) []string {
	warnings := config.Network.Warnings()
	for _, key := range f.overriddenKeys() {
		if config.Network.Replaces(key) {
			warnings = append(warnings, "--set "+key+" does nothing here, because network.link or network.trace replaces it.")
		}
	}
	return warnings
}

// overriddenKeys are in lower case.
func (f *configFlags) overriddenKeys() []string {
	return present.Each(f.overrides, func(override string) string {
		key, _, _ := strings.Cut(override, "=")
		return strings.ToLower(strings.TrimSpace(key))
	})
}

func warnOf(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmd.PrintErrln("saucerhunt: warning:", warning)
	}
}

func (f *configFlags) loadGrid(args []string, variations ...string) (configs.Grid[headless.Config], error) {
	grid, err := configs.LoadGrid(headless.DefaultConfig(), f.source(args), f.overrides, variations)
	if err != nil {
		return grid, badInput{err}
	}
	return grid, nil
}

func (f *configFlags) source(args []string) string {
	if len(args) == 0 {
		return f.preset
	}
	return args[0]
}

func newConfigCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "List the presets, or print a complete config to start from",
		Example: `  saucerhunt config list
  saucerhunt config show salvo > mine.toml`,
	}
	cmd.AddCommand(newConfigListCommand(), newConfigShowCommand())
	return asGroup(cmd)
}

func newConfigListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the presets and the typical links",
		Example: "  saucerhunt config list",
		Args:    atMostArgs(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			names, summaries := table.Column{Header: "Preset", Words: true}, table.Column{Header: "What it is", Words: true}
			for _, preset := range configs.Presets() {
				summary, _, _ := strings.Cut(preset.Description, "\n")
				names.Cells, summaries.Cells = append(names.Cells, preset.Name), append(summaries.Cells, summary)
			}
			text, err := table.Page{table.Table{names, summaries}, linksTable()}.Text()
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
}

func linksTable() table.Table {
	links := game.TypicalLinks()
	return table.Table{
		present.WordsOf("network.link", links, func(l game.TypicalLink) string { return string(l.Name) }),
		present.ColumnOf("Latency ms", links, func(l game.TypicalLink) string { return present.Plain(l.LatencyMS) }),
		present.ColumnOf("Jitter ms", links, func(l game.TypicalLink) string { return present.Plain(l.JitterMS) }),
		present.ColumnOf("Loss", links, func(l game.TypicalLink) string { return present.Plain(l.Loss) }),
	}
}

func newConfigShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [CONFIG]",
		Short: "Print a config with every key, its value and its meaning",
		Long:  "Print a config with every key, its value and its meaning.\n\n" + configHelp(paperPreset),
		Example: `  saucerhunt config show > mine.toml
  saucerhunt config show salvo --set weapon.rail.damage=10`,
		Args: atMostArgs(1),
	}
	flags := addConfigFlags(cmd, paperPreset)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		grid, err := flags.loadGrid(args)
		if err != nil {
			return err
		}
		comment := "A Saucer Hunt config."
		if preset, ok := configs.FindPreset(flags.source(args)); ok && len(flags.overrides) == 0 {
			comment = preset.Description
		}
		_, err = cmd.OutOrStdout().Write(grid.Encode(comment))
		return err
	}
	return cmd
}
