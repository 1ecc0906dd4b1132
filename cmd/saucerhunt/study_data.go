package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/internal/webpage"
	"saucerhunt/study"
)

// A dbFlag is the path of a study's file.
type dbFlag string

func addDBFlag(cmd *cobra.Command, path string) *dbFlag {
	f := dbFlag(path)
	cmd.Flags().Var(&f, "db", "the study's SQLite file")
	return &f
}

func (f *dbFlag) Type() string   { return "FILE" }
func (f *dbFlag) String() string { return string(*f) }

func (f *dbFlag) Set(text string) error {
	if text == "" {
		return errors.New("is empty; name a file, such as " + studyDB())
	}
	*f = dbFlag(text)
	return nil
}

// read also claims the folder of --out, which is beside the file unless it was given.
func (f *dbFlag) read(out *folderFlag, suffix string, check func(study.Data) error) (study.Data, error) {
	data, err := study.Read(f.String())
	if err != nil {
		return data, ofDB(err)
	}
	if err := check(data); err != nil {
		return data, err
	}
	if !out.given() {
		*out = folderFlag(strings.TrimSuffix(f.String(), filepath.Ext(f.String())) + "-" + suffix)
	}
	return data, out.claim(data.Claim)
}

// checkDesign returns a check of the data against the DESIGN, if one was named.
func (f *configFlags) checkDesign(cmd *cobra.Command, args []string) func(study.Data) error {
	return func(data study.Data) error {
		if len(args) == 0 && len(f.overrides) > 0 {
			return badInputf("--set needs a DESIGN, and only serves to check it: the design that counts is in --db")
		} else if len(args) == 0 {
			return nil
		}
		design, err := f.loadDesign(cmd, args)
		if err != nil {
			return err
		}
		if err := data.Check(design); err != nil {
			return badInputf("%s: %w", args[0], err)
		}
		return nil
	}
}

const (
	analysisSuffix = "analysis"
	storedDesign   = "The design is in the file, so DESIGN can be left out. If given, it must match."
)

func addAnalysisFlags(cmd *cobra.Command) outputFlags {
	f := addOutputFlags(cmd, "the report, its figures and its tables")
	cmd.Flag("out").Usage += " (default: beside --db)"
	return f
}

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
	if err := errors.Join(analysis.Save(f.out.String(), writtenBy()), f.print(cmd, analysis.Report())); err != nil {
		return err
	}
	cmd.PrintErrln("The report is", filepath.Join(f.out.String(), webpage.ReportName))
	return nil
}

func newStudyExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [DESIGN]",
		Short: "Write a study's data as CSVs and replays",
		Long: `Write participants.csv, trials.csv, shots.csv, answers.csv and each trial's replay.
Exporting to a folder again removes from it whoever has withdrawn since.

` + storedDesign,
		Example: "  saucerhunt study export --db runs/dry-run.db --out runs/tables",
		Args:    atMostArgs(1),
	}
	db, out := addDBFlag(cmd, studyDB()), new(folderFlag)
	cmd.Flags().Var(out, "out", "the folder to write (default: beside --db)")
	source := addDesignFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		data, err := db.read(out, "export", source.checkDesign(cmd, args))
		if err != nil {
			return err
		}
		written, err := data.Export(out.String())
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Exported %s to %s\n", written, out)
		}
		return err
	}
	return cmd
}
