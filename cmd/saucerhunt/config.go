package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/study"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/uplink/link"
)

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
			names := table.Column{Header: "Preset", Words: true}
			summaries := table.Column{Header: "What it is", Words: true}
			for _, preset := range configs.Presets() {
				summary, _, _ := strings.Cut(preset.Description, "\n")
				names.Cells = append(names.Cells, preset.Name)
				summaries.Cells = append(summaries.Cells, summary)
			}
			studies := table.Paragraph("For 'saucerhunt study', there are " + prose.List(study.Presets(), "and") + ".")
			text, err := table.Page{table.Table{names, summaries}, studies, linksTable()}.Text()
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
}

func linksTable() table.Table {
	links := link.TypicalLinks()
	return table.Table{
		present.WordsOf("network.link", links, func(l link.Typical) string { return string(l.Name) }),
		present.ColumnOf("Latency ms", links, func(l link.Typical) string { return present.Plain(l.LatencyMS) }),
		present.ColumnOf("Jitter ms", links, func(l link.Typical) string { return present.Plain(l.JitterMS) }),
		present.ColumnOf("Loss", links, func(l link.Typical) string { return present.Plain(l.Loss) }),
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
		config, err := flags.load(args)
		if err != nil {
			return err
		}
		comment := "A config of " + config.info().name + "."
		if preset, ok := configs.FindPreset(flags.source(args)); ok && len(flags.overrides) == 0 {
			comment = preset.Description
		}
		_, err = cmd.OutOrStdout().Write(config.grid().Encode(comment))
		return err
	}
	return cmd
}
