package main

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/traffic"
	"saucerhunt/results/present"
)

// A countsFlag is a list of whole numbers.
type countsFlag struct {
	least, most uint64
	counts      []int
	given       bool
}

func (*countsFlag) Type() string { return "N,N,..." }

func (f *countsFlag) String() string {
	return strings.Join(lists.Each(f.counts, strconv.Itoa), ",")
}

func (f *countsFlag) Set(text string) error {
	if !f.given {
		f.counts, f.given = nil, true
	}
	for item := range strings.SplitSeq(text, ",") {
		count := wholeFlag{least: f.least, most: f.most}
		if err := count.Set(strings.TrimSpace(item)); err != nil {
			return err
		}
		f.counts = append(f.counts, int(count.value))
	}
	return nil
}

// checkOneEach refuses a list that was given, and is not as long as that of the files.
func (f *countsFlag) checkOneEach(name string, files int) error {
	if f.given && len(f.counts) != files {
		return badInputf("--%s has %s for %s; give one for each, in order", name, present.Counted(len(f.counts), "number"), present.Counted(files, "file"))
	}
	return nil
}

func playersFlag(counts ...int) countsFlag {
	return countsFlag{least: 1, most: traffic.MaxPlayers, counts: counts}
}

// modelFlags are those of every command that fits the traffic model.
type modelFlags struct {
	reader   *captureFlags
	captured countsFlag
	seed     wholeFlag
	// sizes is by flag.
	sizes map[string]*wholeFlag
}

func addModelFlags(cmd *cobra.Command, seedUsage string) *modelFlags {
	f := &modelFlags{reader: addCaptureFlags(cmd), captured: playersFlag(), seed: wholeFlag{value: 1, most: math.MaxUint64}, sizes: map[string]*wholeFlag{}}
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
	if len(paths) > maxCaptures {
		return traffic.Model{}, badInputf("there are %d files and the limit is %d; name fewer", len(paths), maxCaptures)
	}
	if err := f.captured.checkOneEach("captured", len(paths)); err != nil {
		return traffic.Model{}, err
	}
	captures := make([]traffic.Capture, len(paths))
	for i, path := range paths {
		if slices.ContainsFunc(paths[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
			return traffic.Model{}, badInputf("%s: is named twice; name each capture once", path)
		}
		var err error
		if captures[i], err = f.reader.read(cmd, paths, i); err != nil {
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
