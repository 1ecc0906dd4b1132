//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"saucerhunt/results"
)

// interrupt starts an endless comparison, and sends Ctrl-C once it has written some games.
func interrupt(t *testing.T, dir string) (stdout, stderr string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(ctx, "saucerhunt", "compare", "--games", "1e9", "--format", "json", "--out", dir)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for started := false; !started && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		pending, _ := filepath.Glob(filepath.Join(dir, ".games.csv.*"))
		for _, path := range pending {
			info, err := os.Stat(path)
			started = err == nil && info.Size() > 100_000
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != statusInterrupted {
		t.Fatalf("got %v, want status %d\n%s", err, statusInterrupted, &errOut)
	}
	return out.String(), errOut.String()
}

func TestCtrlCReportsAndSavesTheFinishedGames(t *testing.T) {
	dir := t.TempDir()
	stdout, stderr := interrupt(t, dir)
	var comparison results.Comparison
	if err := json.Unmarshal([]byte(stdout), &comparison); err != nil {
		t.Fatal(err)
	}
	fifo, priority := comparison.Runs[0], comparison.Runs[1]
	if !fifo.Partial || fifo.Games == 0 || fifo.Games != priority.Games || !strings.Contains(stderr, "partial") {
		t.Errorf("want equally many games under each policy, marked as partial:\n%s%s", stdout, stderr)
	}
	if rows := strings.Count(readFile(t, filepath.Join(dir, "games.csv")), "\n") - 1; rows != 4*fifo.Games {
		t.Errorf("%d rows for %d games, want four for each", rows, fifo.Games)
	}

	if files, err := os.ReadDir(dir); err != nil || len(files) != 6 {
		t.Errorf("the folder holds %v (%v), want five files and the figures", files, err)
	}
}

func TestCtrlCDuringCalibrationIsNoFailure(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, args := range [][]string{{"serve", "--listen", "127.0.0.1:0", "--out", t.TempDir()}, {"play"}, {"play", "range"}} {
		var stderr strings.Builder
		if status := run(stopped, io.Discard, &stderr, args); status != statusInterrupted || !strings.Contains(stderr.String(), "had not started") {
			t.Errorf("%v ends with %d: %s", args, status, &stderr)
		}
	}
}
