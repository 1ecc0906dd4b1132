package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/traffic"
)

const maxCaptures = 32

// A serversFlag is every --server.
type serversFlag []traffic.Server

func (*serversFlag) Type() string   { return "ADDRESS:PORT" }
func (*serversFlag) String() string { return "" }

func (f *serversFlag) Set(text string) error {
	server, err := traffic.ParseServer(strings.TrimSpace(text))
	*f = append(*f, server)
	return err
}

// captureFlags are those of every command that reads captures.
type captureFlags struct {
	servers    serversFlag
	duplicates choiceFlag[traffic.Duplicates]
	dropped    countsFlag
}

func addCaptureFlags(cmd *cobra.Command) *captureFlags {
	f := &captureFlags{duplicates: choiceFlag[traffic.Duplicates]{what: "choice", value: traffic.RefuseDuplicates}, dropped: countsFlag{most: math.MaxInt32}}
	cmd.Flags().SortFlags = false
	cmd.Flags().Var(&f.servers, "server", "the game's server, or only its address or port; repeatable (default: worked out)")
	cmd.Flags().Var(&f.duplicates, "duplicates", "for identical packets that may be copies or the game's own: refuse, drop or keep")
	cmd.Flags().Var(&f.dropped, "dropped", "the game's packets that each file is missing, in order (default: by its own count)")
	return f
}

// read returns the i-th of the files.
func (f *captureFlags) read(cmd *cobra.Command, paths []string, i int) (traffic.Capture, error) {
	if err := f.dropped.checkOneEach("dropped", len(paths)); err != nil {
		return traffic.Capture{}, err
	}
	path, options := paths[i], traffic.ReadOptions{Servers: f.servers, Duplicates: f.duplicates.value}
	if f.dropped.given {
		options.Dropped = &f.dropped.counts[i]
	}
	c, err := unlessInterrupted(cmd.Context(), "the capture was not read", func() (traffic.Capture, error) {
		c, err := readCapture(cmd.Context(), path, options)
		if err != nil {
			return c, badInputf("%s: %w", path, err)
		}
		return c, nil
	})
	if err == nil {
		warnOf(cmd, lists.Each(c.Warnings(), func(warning string) string { return path + ": " + warning })...)
	}
	return c, err
}

// readCapture takes - for standard input. A pipe cannot be read again, so it goes to a temporary file first.
func readCapture(ctx context.Context, path string, options traffic.ReadOptions) (_ traffic.Capture, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return traffic.Capture{}, prose.Cause(err)
		}
		defer file.Close()
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return traffic.Capture{}, errors.New("is a folder; name the captures in it")
	}
	if _, err := file.Seek(0, io.SeekStart); err == nil {
		return traffic.Read(ctx, path, file, options)
	}
	spool, err := os.CreateTemp("", "saucerhunt-capture")
	if err != nil {
		return traffic.Capture{}, err
	}
	_ = os.Remove(spool.Name()) // at once where the system allows it, so that Ctrl-C leaves nothing
	defer func() { _ = errors.Join(spool.Close(), os.Remove(spool.Name())) }()
	if _, err := io.Copy(spool, file); err != nil {
		return traffic.Capture{}, fmt.Errorf("cannot be kept in a temporary file: %w", prose.Cause(err))
	}
	return traffic.Read(ctx, path, spool, options)
}
