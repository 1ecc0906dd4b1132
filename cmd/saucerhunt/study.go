package main

import (
	"errors"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"saucerhunt/internal/prose"
	"saucerhunt/labs/study"
)

func newStudyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "study",
		Short: "Run a user study in browsers, and analyse it",
		Long: `Describe a study in TOML, try it with model players, send people its link, and
get the tables and figures for a paper. Its data is one SQLite file.`,
		Example: `  saucerhunt study show range-study > mine.toml
  saucerhunt study dry-run mine.toml
  saucerhunt study serve mine.toml`,
	}
	cmd.AddCommand(newStudyShowCommand(), newStudyDryRunCommand(), newStudyServeCommand(), newStudyAnalyzeCommand(), newStudyExportCommand())
	return asGroup(cmd)
}

func studyDB() string { return filepath.Join("runs", "study.db") }

func designHelp() string {
	return "DESIGN is " + prose.List(append(study.Presets(), "a TOML file's path"), "or") + "."
}

func designOrDefaultHelp() string {
	return designHelp() + "\nThe default is " + study.Presets()[0] + "."
}

// addDesignFlags adds --set to a command that takes a DESIGN.
func addDesignFlags(cmd *cobra.Command) *configFlags {
	flags := addConfigFlags(cmd, study.Presets()[0])
	cmd.Flags().SortFlags = false
	cmd.Flag("set").Usage = "set a key of the design, or of every trial's config, with `KEY=VALUE`; repeatable"
	cmd.ValidArgsFunction = cobra.FixedCompletions(study.Presets(), cobra.ShellCompDirectiveDefault)
	return flags
}

func (f *configFlags) loadDesign(cmd *cobra.Command, args []string) (study.Design, error) {
	design, err := study.Load(cmd.Context(), f.source(args), f.overrides...)
	switch {
	case cmd.Context().Err() != nil:
		return design, interruption("the design was not loaded")
	case err != nil:
		return design, badInput{err}
	}
	warnOf(cmd, design.Warnings()...)
	return design, nil
}

// dbError turns a failure to use the file of --db into bad input that names the flag.
func dbError(err error) error {
	if errors.As(err, new(*study.FileError)) {
		return badInputf("--db %w", err)
	}
	return err
}

func newStudyShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show [DESIGN]",
		Short:             "Print a design to start from",
		Long:              "Print a design to start from.\n\n" + designOrDefaultHelp(),
		Example:           "  saucerhunt study show queue-study > mine.toml",
		Args:              atMostArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(study.Presets(), cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			source := study.Presets()[0]
			if len(args) > 0 {
				source = args[0]
			}
			text, err := study.Text(source)
			if err != nil {
				return badInput{err}
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
}
