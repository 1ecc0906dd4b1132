package main

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/internal/fileio"
	"saucerhunt/labs/study"
)

// The presets that commands default to.
const (
	paperPreset   = "paper"
	arcadePreset  = "arcade"
	impactPreset  = "impact"
	rangePreset   = "range"
	salvoPreset   = "salvo"
	shooterPreset = "shooter"
)

func configHelp(preset string) string {
	return "CONFIG is a preset's name (see 'saucerhunt config list') or a TOML file's path.\nThe default is " + preset + "."
}

// configFlags are the flags of every command that takes a CONFIG.
type configFlags struct {
	preset    string
	overrides []string
	// bots is nil for a command that runs none.
	bots *botFlags
	cmd  *cobra.Command
}

func addConfigFlags(cmd *cobra.Command, preset string) *configFlags {
	f := &configFlags{preset: preset, cmd: cmd}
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

func (f *configFlags) load(args []string, variations ...string) (loaded, error) {
	source, err := configs.Open(f.source(args))
	if slices.Contains(study.Presets(), strings.ToLower(f.source(args))) || source.HasTable("study") {
		return nil, badInputf("%s: is a study's design, and no game's config; see 'saucerhunt study --help'", f.source(args))
	}
	if err != nil {
		return nil, badInput{err}
	}
	config, err := gameWith(source.HasTable).load(source, f, variations)
	if err != nil {
		return nil, badInput{err}
	}
	return config, nil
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
