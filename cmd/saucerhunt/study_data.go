package main

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/labs/study"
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

// read reads and checks the study's data. It also claims the folder of --out, which is beside the file unless it was given.
func (f *dbFlag) read(out *outFlag, suffix string, check func(study.Data) error) (study.Data, error) {
	data, err := study.Read(f.String())
	if err != nil {
		return data, dbError(err)
	}
	if err := check(data); err != nil {
		return data, err
	}
	f.defaultOut(out, suffix)
	return data, out.claim(data.Claim)
}

func (f *dbFlag) defaultOut(out *outFlag, suffix string) {
	if !out.given() {
		out.folderFlag = folderFlag(strings.TrimSuffix(f.String(), filepath.Ext(f.String())) + "-" + suffix)
	}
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
