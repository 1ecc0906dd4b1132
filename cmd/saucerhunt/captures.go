package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/internal/present"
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
		warnOf(cmd, present.Each(c.Warnings(), func(warning string) string { return path + ": " + warning }))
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

// A playersFlag is a list of numbers of players.
type playersFlag struct {
	counts []int
	given  bool
}

func (*playersFlag) Type() string { return "N,N,..." }

func (f *playersFlag) String() string {
	return strings.Join(present.Each(f.counts, strconv.Itoa), ",")
}

func (f *playersFlag) Set(text string) error {
	if !f.given {
		f.counts, f.given = nil, true
	}
	for item := range strings.SplitSeq(text, ",") {
		count := wholeFlag{least: 1, most: traffic.MaxPlayers}
		if err := count.Set(strings.TrimSpace(item)); err != nil {
			return err
		}
		f.counts = append(f.counts, int(count.value))
	}
	return nil
}

// modelFlags are those of every command that fits the traffic model.
type modelFlags struct {
	servers  *serversFlag
	captured playersFlag
	seed     wholeFlag
	// sizes is by flag.
	sizes map[string]*wholeFlag
}

func addModelFlags(cmd *cobra.Command, seedUsage string) *modelFlags {
	f := &modelFlags{servers: addServerFlag(cmd), seed: wholeFlag{value: 1, most: math.MaxUint64}, sizes: map[string]*wholeFlag{}}
	cmd.Flags().Var(&f.captured, "captured", "the players in each file, in order, with bots (default: the clients in view)")
	for _, size := range [][2]string{
		{"header", "the fixed bytes of a payload to a client"}, {"client-header", "the same, of one from a client"},
		{"keepalive", "payloads to a client of up to so many bytes are keep-alives; 0 for none"}, {"client-keepalive", "the same, of those from a client"},
	} {
		f.sizes[size[0]] = &wholeFlag{most: math.MaxUint16}
		cmd.Flags().Var(f.sizes[size[0]], size[0], size[1]+" (default: estimated)")
	}
	cmd.Flags().Var(&f.seed, "seed", seedUsage)
	return f
}

func (f *modelFlags) fit(cmd *cobra.Command, paths []string) (traffic.Model, error) {
	switch given := len(f.captured.counts); {
	case len(paths) > maxCaptures:
		return traffic.Model{}, badInputf("there are %d files and the limit is %d; name fewer", len(paths), maxCaptures)
	case given > 0 && given != len(paths):
		return traffic.Model{}, badInputf("--captured has %s for %s; give one for each, in order", present.Counted(given, "number"), present.Counted(len(paths), "file"))
	}
	captures := make([]traffic.Capture, len(paths))
	for i, path := range paths {
		if slices.ContainsFunc(paths[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
			return traffic.Model{}, badInputf("%s: is named twice; name each capture once", path)
		}
		var err error
		if captures[i], err = f.servers.read(cmd, path); err != nil {
			return traffic.Model{}, err
		}
		if f.captured.given {
			captures[i].Players = f.captured.counts[i]
		}
	}
	size := func(name string) *int {
		if !cmd.Flags().Changed(name) {
			return nil
		}
		return new(int(f.sizes[name].value))
	}
	model, err := traffic.Fit(cmd.Context(), captures, traffic.Options{
		ToClient: traffic.Sizes{Header: size("header"), KeepAlive: size("keepalive")},
		ToServer: traffic.Sizes{Header: size("client-header"), KeepAlive: size("client-keepalive")}, Seed: f.seed.value,
	})
	switch {
	case cmd.Context().Err() != nil:
		return model, interruption("the model was not fitted")
	case err != nil:
		return model, badInput{err}
	}
	return model, nil
}
