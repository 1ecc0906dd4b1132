package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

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

// save writes the report's files, if a folder was given.
func (f outputFlags) save(result report.Report, footer string) error {
	if !f.out.given() {
		return nil
	}
	return result.Save(f.out.String(), footer)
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
