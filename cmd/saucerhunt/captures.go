package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/traffic"
)

const maxCaptures = 32

// A serversFlag is every --server.
type serversFlag []traffic.Server

func addServerFlag(cmd *cobra.Command) *serversFlag {
	f := new(serversFlag)
	cmd.Flags().SortFlags = false
	cmd.Flags().Var(f, "server", "the game's server, or only its address or port; repeatable (default: worked out)")
	return f
}

func (*serversFlag) Type() string   { return "ADDRESS:PORT" }
func (*serversFlag) String() string { return "" }

func (f *serversFlag) Set(text string) error {
	server, err := traffic.ParseServer(strings.TrimSpace(text))
	*f = append(*f, server)
	return err
}

func (f *serversFlag) read(cmd *cobra.Command, path string) (traffic.Capture, error) {
	c, err := unlessInterrupted(cmd.Context(), "the capture was not read", func() (traffic.Capture, error) {
		c, err := readCapture(cmd.Context(), path, *f)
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

// readCapture takes - for standard input. A pipe cannot be read twice, so it goes to a temporary file first.
func readCapture(ctx context.Context, path string, servers []traffic.Server) (_ traffic.Capture, err error) {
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
		return traffic.Read(ctx, path, file, servers...)
	}
	spool, err := os.CreateTemp("", "saucerhunt-capture")
	if err != nil {
		return traffic.Capture{}, err
	}
	_ = os.Remove(spool.Name()) // at once where the system allows it, so that Ctrl-C leaves nothing
	defer func() { _ = errors.Join(spool.Close(), os.Remove(spool.Name())) }()
	if _, err = io.Copy(spool, file); err == nil {
		_, err = spool.Seek(0, io.SeekStart)
	}
	if err != nil {
		return traffic.Capture{}, fmt.Errorf("cannot be kept in a temporary file: %w", prose.Cause(err))
	}
	return traffic.Read(ctx, path, spool, servers...)
}
