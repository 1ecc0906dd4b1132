//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"saucerhunt/headless"
	"saucerhunt/internal/testkit"
	"saucerhunt/results/rundir"
)

// An ending is what a command left.
type ending struct {
	status         int
	stdout, stderr string
}

// runLimited runs the program with files limited to so many blocks of 512 bytes, which fails writes as a full disk does.
func runLimited(t *testing.T, blocks string, args ...string) ending {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -f "$0" && exec saucerhunt "$@"`, blocks}, args...)...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return ending{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func runFreely(t *testing.T, args ...string) ending {
	t.Helper()
	var stdout, stderr bytes.Buffer
	return ending{run(t.Context(), &stdout, &stderr, args), stdout.String(), stderr.String()}
}

func TestAFolderInUseIsRefusedUntilItsCommandIsKilled(t *testing.T) {
	dir, db := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "study.db")
	endless := []string{"compare", "--games", "1e9", "--workers", "1"}
	first := exec.CommandContext(t.Context(), "saucerhunt", append(endless, "--out", dir)...)
	testkit.Succeed(first.Start())
	for deadline := time.Now().Add(time.Minute); testkit.Must(filepath.Glob(filepath.Join(dir, ".games.csv.*"))) == nil; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the first command did not start")
		}
	}
	for _, args := range [][]string{
		endless, {"run"}, {"compare", "range"}, {"sweep"}, {"merge", "shard"}, {"reproduce"}, {"fit", "table"}, {"trace", "log"}, {"traffic", "capture"},
		{"study", "dry-run", "--db", db}, {"study", "analyze", "--db", db}, {"study", "export", "--db", db},
	} {
		if got := runFreely(t, append(slices.Clip(args), "--out", dir)...); got.status != statusBadInput || !strings.Contains(got.stderr, "another saucerhunt command is using it") {
			t.Errorf("%v: %+v", args, got)
		}
	}
	testkit.Succeed(first.Process.Kill())
	_ = first.Wait() // which only says that it was killed
	if got := runFreely(t, "run", "--games", "2", "--out", dir); got.status != statusOK {
		t.Fatalf("after the kill: %+v", got)
	}
	if got, want := slices.Sorted(maps.Keys(filesIn(t, dir))), []string{"config.toml", "experiment.txt", "games.csv", "result.json"}; !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestAResultThatCannotBeSavedIsPrinted(t *testing.T) {
	shard := filepath.Join(t.TempDir(), "shard")
	runFreely(t, "sweep", "paper", "--games", "20", "--vary", "network.gap_ms=0,99", "--out", shard)
	for _, c := range []struct{ blocks, args string }{
		{"0", "run --games 20"},
		{"100", "run --games 5000"},  // its games.csv fails while it plays
		{"30", "compare --games 20"}, // only its plots fail
		{"1", "compare range --games 2 --set game.duration_s=3"},
		{"1", "sweep paper --games 20 --vary network.gap_ms=0,99"},
		{"1", "merge " + shard},
		{"10", "trace ../../docs/examples/ping.txt"},
		{"10", "fit ../../docs/examples/actions.csv --x delay_ms --y success"},
	} {
		args, dir := strings.Fields(c.args), filepath.Join(t.TempDir(), "out")
		want, got := runFreely(t, args...), runLimited(t, c.blocks, append(args, "--out", dir)...)
		if got.status != statusFailure || got.stdout != want.stdout || want.stdout == "" || !strings.Contains(got.stderr, "the result is not saved") {
			t.Errorf("%s: got %+v, want status 1 and\n%s", c.args, got, want.stdout)
		}
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%s left %v", c.args, slices.Sorted(maps.Keys(filesIn(t, dir))))
		}
	}
}

func TestASweepWhoseReportCannotBeSavedKeepsItsGames(t *testing.T) {
	dir := t.TempDir()
	args := []string{"sweep", "paper", "--games", "20", "--vary", "network.gap_ms=0,99", "--out", dir}
	failed := runLimited(t, "30", args...)
	if got := slices.Sorted(maps.Keys(filesIn(t, dir))); failed.status != statusFailure || !slices.Equal(got, []string{"config.toml", "sums.json"}) {
		t.Fatalf("%+v left %v", failed, got)
	}
	if again := runFreely(t, args...); again.status != statusOK || again.stdout != failed.stdout || !strings.Contains(again.stderr, "holds 20 of 20 games") {
		t.Errorf("the same command gave %+v", again)
	}
}

// A stopping config plays only so many games, as if it were interrupted.
type stopping struct {
	loaded
	games int
}

func (s stopping) play(ctx context.Context, options headless.Options, out *rundir.Folder) (played, error) {
	options.Games = s.games
	return s.loaded.play(ctx, options, out)
}

func TestTheLongerOfTwoResultsIsKept(t *testing.T) {
	dir := t.TempDir()
	// stopAfter is a run of 100 games that is interrupted after so many.
	stopAfter := func(games int) {
		cmd := &cobra.Command{Use: "run", SilenceUsage: true}
		flags := addExperimentFlags(cmd, paperPreset, "")
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			return flags.runExperiment(cmd, stopping{testkit.Must(flags.load(nil)), games})
		}
		cmd.SetArgs([]string{"--games", "100", "--out", dir})
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
		defer unlockOut(cmd)
		if err := cmd.ExecuteContext(t.Context()); errors.As(err, new(interruption)) != (games < 100) {
			t.Fatalf("%d games gave %v", games, err)
		}
	}
	for _, step := range []struct{ played, kept int }{{10, 10}, {30, 30}, {20, 30}, {100, 100}, {99, 100}} {
		stopAfter(step.played)
		files := filesIn(t, dir)
		if rows := strings.Count(files["games.csv"], "\n") - 1; rows != 2*step.kept || !strings.Contains(files["result.json"], fmt.Sprintf(`"games": %d,`, step.kept)) {
			t.Errorf("after %d games the folder has %d rows, want the result of %d games", step.played, rows, step.kept)
		}
	}
}
