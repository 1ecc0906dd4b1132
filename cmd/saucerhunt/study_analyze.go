package main

import (
	"github.com/spf13/cobra"

	"saucerhunt/internal/version"
	"saucerhunt/labs/study"
)

func newStudyAnalyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze [DESIGN]",
		Aliases: []string{"analyse"},
		Short:   "Print a study's means and tests, and write its HTML report",
		Long: `Print score, targets, accuracy and ratings by condition, and their paired
differences. The HTML report adds plots, every test, and the trials left out.
It can run while the study is being served.

` + storedDesign,
		Example: `  saucerhunt study analyze --db runs/dry-run.db
  saucerhunt study analyze --db runs/dry-run.db --keep-all --format json --out runs/all-trials`,
		Args: atMostArgs(1),
	}
	db, output := addDBFlag(cmd, studyDB()), addAnalysisFlags(cmd)
	keepAll := cmd.Flags().Bool("keep-all", false, "leave out no trial that was played to its end")
	source := addDesignFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		data, err := db.read(output.out, analysisSuffix, source.checkDesign(cmd, args))
		if err != nil {
			return err
		}
		return output.analyse(cmd, data.Analyze(*keepAll))
	}
	return cmd
}

func (f outputFlags) analyse(cmd *cobra.Command, analysis study.Analysis) error {
	return f.finish(cmd, analysis.Report(), true, f.out.folder.Save(func(dir string) error { return analysis.Save(dir, version.WrittenBy()) }))
}
