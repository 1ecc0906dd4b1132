package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"saucerhunt/game"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/version"
	"saucerhunt/results/report"
	"saucerhunt/results/webpage"
)

// outputFlags say how a result is printed and where it is saved.
type outputFlags struct {
	format *choiceFlag[report.Format]
	out    *outFlag
}

func addOutputFlags(cmd *cobra.Command, saved string) outputFlags {
	return outputFlags{addFormatFlag(cmd), addOutFlag(cmd, "save "+saved+" in this folder")}
}

func (f outputFlags) print(cmd *cobra.Command, result report.Report) error {
	if f.format.value == report.CSV {
		for _, note := range result.Notes() {
			cmd.PrintErrln("Note:", note)
		}
	}
	return result.Write(cmd.OutOrStdout(), f.format.value)
}

// finish prints a result, whether or not it could be saved, and says where its page is if it wrote one.
// Saving comes first, so that a closed pipe cannot lose the work.
func (f outputFlags) finish(cmd *cobra.Command, result report.Report, wrotePage bool, saveErr error) error {
	err := errors.Join(f.out.notSaved(saveErr), f.print(cmd, result))
	if err == nil && wrotePage && result.HasPage() {
		cmd.PrintErrln("\nThe report is", filepath.Join(f.out.String(), webpage.ReportName))
	}
	return err
}

// saveAndPrint saves the result in the folder, if one was given and holds no other experiment, and then prints it.
// Only then does it call identify, for the line that tells the experiment from others.
func (f outputFlags) saveAndPrint(cmd *cobra.Command, result report.Report, identify func() (string, error)) error {
	if !f.out.given() {
		return f.print(cmd, result)
	}
	experiment, err := identify()
	if err != nil {
		return err
	}
	if err := f.out.claim(func(folder *outdir.Folder) error {
		return folder.Claim(outdir.Experiment{Facts: []string{experiment}}, report.SavedNames()...)
	}); err != nil {
		return err
	}
	return f.finish(cmd, result, true, f.out.folder.Save(func(dir string) error { return result.Save(dir, version.WrittenBy()) }))
}

// say prints news of games that go on whether or not anyone reads it.
func say(cmd *cobra.Command, format string, args ...any) {
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), format, args...)
}

func writtenUnder(revision game.Revision) string {
	return fmt.Sprintf("Written by saucerhunt %s, of games under revision %d of the rules.", version.OfBuild(), revision)
}

func warnOf(cmd *cobra.Command, warnings ...string) {
	for _, warning := range warnings {
		cmd.PrintErrln("saucerhunt: warning:", warning)
	}
}
