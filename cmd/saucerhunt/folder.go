package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/outdir"
)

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

// claim calls take if a folder was given, and words its refusal. It is for folders that programs may share.
func (f *folderFlag) claim(take func(dir string) error) error {
	if !f.given() {
		return nil
	}
	return f.refusal(take(f.String()))
}

// An outFlag is the folder of one experiment. The command holds its lock from before any work until unlockOut.
type outFlag struct {
	folderFlag
	folder *outdir.Folder // nil until it is locked
}

func addOutFlag(cmd *cobra.Command, usage string) *outFlag {
	f := new(outFlag)
	cmd.Flags().Var(f, "out", usage)
	cmd.PreRunE = func(*cobra.Command, []string) error { return f.lock() }
	return f
}

// unlockOut frees the folder of a command that has ended.
func unlockOut(cmd *cobra.Command) {
	if flag := cmd.Flags().Lookup("out"); flag != nil {
		if f, ok := flag.Value.(*outFlag); ok && f.folder != nil {
			f.folder.Unlock()
		}
	}
}

func (f *outFlag) lock() (err error) {
	if f.given() && f.folder == nil {
		f.folder, err = outdir.Lock(f.String())
	}
	return f.refusal(err)
}

// claim calls take if a folder was given, and words its refusal.
func (f *outFlag) claim(take func(*outdir.Folder) error) error {
	if err := f.lock(); err != nil || !f.given() {
		return err
	}
	return f.refusal(take(f.folder))
}

func (f *folderFlag) refusal(err error) error {
	if other, ok := errors.AsType[*outdir.OtherRevisionError](err); ok {
		return badInputf("--out %s: its games were played under %s, so they are not replaced; move it away, or name another folder",
			f, game.Revision(other.Has).Against(game.Revision(other.Wants)))
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, outdir.ErrBusy):
		return badInputf("--out %s: %w; wait for that to end, or name another folder", f, err)
	case errors.Is(err, configs.ErrTooLarge):
		return badInputf("--out %s: %w", f, err)
	default:
		return badInputf("--out %s: %w; name another folder", f, err)
	}
}

// notSaved describes a failure to save. It returns nil for nil.
func (f *outFlag) notSaved(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("--out %s: the result is not saved: %w", f, err)
}

// warnOfFailure returns a function that tells of a failure to save while the games go on.
func (f *outFlag) warnOfFailure(cmd *cobra.Command, bar *progress) func(error) {
	return func(err error) {
		bar.clear()
		warnOf(cmd, fmt.Sprintf("--out %s: cannot save %v. The games go on, and their result will be printed.", f, err))
	}
}
