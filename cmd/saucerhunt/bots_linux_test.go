package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"saucerhunt/internal/testkit"
)

func TestNoProcessOfABotIsLeftBehind(t *testing.T) {
	for _, c := range []struct {
		name, how string
		signal    os.Signal
		status    int
	}{
		{"at the end", "stubborn", nil, statusOK},
		{"after a crash", "crash", nil, statusFailure},
		{"after Ctrl-C", "hang", os.Interrupt, statusInterrupted},
		{"after being killed", "hang", os.Kill, -1},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			pids, said := filepath.Join(dir, "pids"), filepath.Join(dir, "stderr")
			// Each bot has a child of its own.
			cmd := exec.CommandContext(t.Context(), "saucerhunt", "run", "--games", "6", "--workers", "2", "--set", "player.model=mine", "--bot-stderr",
				"--bot-timeout", "50", "--bot", "mine=sleep 60 >/dev/null & echo $! >>pids; PIDS=pids testbot "+c.how)
			stderr := testkit.Must(os.Create(said))
			defer stderr.Close()
			cmd.Dir, cmd.Stderr = dir, stderr
			testkit.Succeed(cmd.Start())
			if c.signal != nil {
				eventually(t, "the bot hangs", func() bool { return strings.Contains(readFile(t, said), "thinking") })
				testkit.Succeed(cmd.Process.Signal(c.signal))
			}
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != c.status {
				t.Fatalf("got %v, want status %d: %.300s", err, c.status, readFile(t, said))
			}
			started := strings.Fields(readFile(t, pids))
			if len(started) < 2 {
				t.Fatalf("the processes were %v", started)
			}
			for _, pid := range started {
				eventually(t, "process "+pid+" ends", func() bool {
					stat, err := os.ReadFile("/proc/" + pid + "/stat")
					return err != nil || bytes.Contains(stat, []byte(") Z "))
				})
			}
		})
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain until " + what)
		}
	}
}
