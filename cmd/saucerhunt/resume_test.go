//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

func savedGames(dir string) int {
	var file struct{ Sums struct{ Games int } }
	data, _ := os.ReadFile(filepath.Join(dir, "sums.json")) // until there is one, it holds no games
	_ = json.Unmarshal(data, &file)
	return file.Sums.Games
}

func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = readFile(t, filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAKilledSweepResumesToTheSameBytes(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for a few seconds")
	}
	sweep := func(games int, dir string) *exec.Cmd {
		return exec.CommandContext(t.Context(), "saucerhunt", "sweep", "salvo", "--vary", "network.policy=fifo,priority",
			"--games", strconv.Itoa(games), "--workers", "1", "--format", "csv", "--out", dir)
	}
	// stop sends the signal once more games are saved, and reports whether the sweep was still unfinished then.
	stop := func(games int, dir string, signal os.Signal) bool {
		cmd, before := sweep(games, dir), savedGames(dir)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); savedGames(dir) == before; time.Sleep(2 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("no games were saved")
			}
		}
		_ = cmd.Process.Signal(signal) // it may have finished
		_ = cmd.Wait()
		unfinished := savedGames(dir) < games
		if status := cmd.ProcessState.ExitCode(); unfinished && signal == os.Interrupt && status != statusInterrupted {
			t.Errorf("status %d after Ctrl-C, want %d", status, statusInterrupted)
		}
		return unfinished
	}
	// A fast machine needs more games, if it is to be stopped twice on the way.
	games, dir := 50_000, t.TempDir()
	for !stop(games, dir, os.Kill) || !stop(games, dir, os.Interrupt) {
		games, dir = 2*games, t.TempDir()
	}
	if out, err := exec.CommandContext(t.Context(), "saucerhunt", "merge", dir).CombinedOutput(); err == nil || !strings.Contains(string(out), "is unfinished") {
		t.Errorf("merging an unfinished folder gave %v: %s", err, out)
	}
	if err := os.WriteFile(filepath.Join(dir, ".sums.json.ABCDEFGH.tmp"), []byte("left by a kill"), 0o600); err != nil {
		t.Fatal(err)
	}

	var stderr bytes.Buffer
	resume, wholeDir := sweep(games, dir), t.TempDir()
	resume.Stderr = &stderr
	resumed, err := resume.Output()
	if err != nil || !strings.Contains(stderr.String(), "resuming") {
		t.Fatalf("resuming gave %v: %s", err, &stderr)
	}
	whole, err := sweep(games, wholeDir).Output()
	if err != nil || !bytes.Equal(resumed, whole) {
		t.Errorf("resumed:\n%s\nin one piece (%v):\n%s", resumed, err, whole)
	}
	if !maps.Equal(filesIn(t, dir), filesIn(t, wholeDir)) {
		t.Error("the resumed folder differs from that of one run")
	}
}
