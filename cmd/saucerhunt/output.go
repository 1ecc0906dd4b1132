package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"saucerhunt/internal/outdir"
	"saucerhunt/internal/version"
	"saucerhunt/internal/webpage"
	"saucerhunt/results/report"
)

// outputFlags say how a result is printed and where it is saved.
type outputFlags struct {
	format *choiceFlag[report.Format]
	out    *folderFlag
}

func addOutputFlags(cmd *cobra.Command, saved string) outputFlags {
	f := outputFlags{format: addFormatFlag(cmd), out: new(folderFlag)}
	cmd.Flags().Var(f.out, "out", "save "+saved+" in this folder")
	return f
}

func (f outputFlags) print(cmd *cobra.Command, result report.Report) error {
	if f.format.value == report.CSV {
		for _, note := range result.Notes() {
			cmd.PrintErrln("Note:", note)
		}
	}
	return result.Write(cmd.OutOrStdout(), f.format.value)
}

// finish prints a result that has been saved, and says where its page is if it wrote one.
// Saving comes first, so that a closed pipe cannot lose the work.
func (f outputFlags) finish(cmd *cobra.Command, result report.Report, wrotePage bool, saveErr error) error {
	err := errors.Join(saveErr, f.print(cmd, result))
	if err == nil && wrotePage {
		cmd.PrintErrln("\nThe report is", filepath.Join(f.out.String(), webpage.ReportName))
	}
	return err
}

// deliver saves the result in the folder, if one was given and holds no other experiment, and then prints it.
// Only then does it call identify, for the line that tells the experiment from others.
func (f outputFlags) deliver(cmd *cobra.Command, result report.Report, identify func() (string, error)) error {
	if !f.out.given() {
		return f.print(cmd, result)
	}
	experiment, err := identify()
	if err != nil {
		return err
	}
	if err := f.out.claim(func(dir string) error { return outdir.ClaimFor(dir, experiment, report.SavedNames()...) }); err != nil {
		return err
	}
	return f.finish(cmd, result, true, result.Save(f.out.String(), writtenBy()))
}

// A folderFlag is a folder's path, or "" if none was given.
type folderFlag string

func (f *folderFlag) Type() string   { return "DIR" }
func (f *folderFlag) String() string { return string(*f) }
func (f *folderFlag) given() bool    { return *f != "" }

func (f *folderFlag) Set(text string) error {
	if text == "" {
		return errors.New("is empty; name a folder, such as runs/first")
	}
	*f = folderFlag(text)
	return nil
}

// claim calls take if a folder was given, and words its refusal.
func (f *folderFlag) claim(take func(dir string) error) error {
	if !f.given() {
		return nil
	}
	if err := take(f.String()); err != nil {
		return badInputf("--out %s: %w; name another folder", f, err)
	}
	return nil
}

// say prints news of games that go on whether or not anyone reads it.
func say(cmd *cobra.Command, format string, args ...any) {
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), format, args...)
}

func writtenBy() string { return "Written by saucerhunt " + version.OfBuild() + "." }

func warnOf(cmd *cobra.Command, warnings ...string) {
	for _, warning := range warnings {
		cmd.PrintErrln("saucerhunt: warning:", warning)
	}
}
