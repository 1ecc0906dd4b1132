//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
)

// play has the AI play a game of the server's menu, and gives how that went once it has ended.
func (s *served) play(index int) <-chan sim.Visited {
	dial := netplay.UDP(s.address)
	menu, err := netplay.FetchMenu(s.t.Context(), dial)
	if err != nil {
		s.t.Fatal(err)
	}
	ended := make(chan sim.Visited, 1)
	go func() {
		visited, _ := sim.Visit(s.t.Context(), dial, menu, menu.Default(index), game.ID{}) // the error is in its status
		ended <- visited
	}()
	return ended
}

// verifyLog returns what replay says of a file, and the ticks in it, or -1 if it does not verify.
func verifyLog(t *testing.T, path string) (output string, ticks int) {
	text, err := exec.CommandContext(t.Context(), "saucerhunt", "replay", path, "--verify").CombinedOutput()
	match := regexp.MustCompile(`^Score \S+ verified: shots \d+, ticks (\d+)`).FindSubmatch(text)
	if err != nil || match == nil {
		return string(text), -1
	}
	ticks, _ = strconv.Atoi(string(match[1]))
	return string(text), ticks
}

func TestAKilledServerLeavesALogOfEachGame(t *testing.T) {
	t.Parallel()
	logs := t.TempDir()
	var servers []*served
	var players []<-chan sim.Visited
	for range 2 {
		s := startServerAs(t, []string{"saucerhunt"}, logs, "range", "--set", "game.duration_s=600", "--set", "netplay.compensation=timewarp")
		servers, players = append(servers, s), append(players, s.play(0), s.play(1))
	}
	const leastTicks = 60
	deadline := time.Now().Add(time.Minute)
	for ready := 0; ready < len(players); time.Sleep(time.Second / 2) {
		if time.Now().After(deadline) {
			t.Fatalf("only %d games have %d ticks on disk", ready, leastTicks)
		}
		ready = 0
		paths, _ := filepath.Glob(filepath.Join(logs, "*.jsonl"))
		for _, path := range paths {
			if _, ticks := verifyLog(t, path); ticks >= leastTicks {
				ready++
			}
		}
	}
	for _, s := range servers {
		if err := s.cmd.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		_ = s.cmd.Wait()
	}
	for _, ended := range players {
		<-ended
	}
	paths, _ := filepath.Glob(filepath.Join(logs, "*"))
	if len(paths) != len(players) {
		t.Errorf("%d games left %q", len(players), paths)
	}
	for _, path := range paths {
		if output, ticks := verifyLog(t, path); ticks < leastTicks || !strings.Contains(output, "the server was killed") {
			t.Errorf("%s: %s", path, output)
		}
	}
}

func TestAFullDiskStopsNoGame(t *testing.T) {
	t.Parallel()
	// Past 4 KiB, a write is cut short and fails, as on a full disk. The unit is 512 bytes.
	limited := []string{"sh", "-c", `ulimit -f 8 && exec saucerhunt "$@"`, "sh"}
	s := startServerAs(t, limited, t.TempDir(), "range", "--set", "game.duration_s=4", "--set", "game.tick_ms=20")
	if visited := <-s.play(0); visited.Err != nil {
		t.Fatal(visited.Err)
	}
	path := s.await(`^Game 1, .* finished; log (.*)$`)[1]
	if err := s.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = s.cmd.Wait()
	paths, _ := filepath.Glob(filepath.Join(s.logs, "*"))
	if output, ticks := verifyLog(t, path); ticks < 0 || !strings.Contains(output, "could not write") || len(paths) != 1 || s.cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("it ended with %v and left %q, of which replay says: %s", s.cmd.ProcessState, paths, output)
	}
}

func TestAServerAtItsQuotaPlaysOnAndDeletesNothing(t *testing.T) {
	t.Parallel()
	logs := t.TempDir()
	if err := os.WriteFile(filepath.Join(logs, "old.json"), make([]byte, 1e6), 0o600); err != nil {
		t.Fatal(err)
	}
	s := startServerAs(t, []string{"saucerhunt"}, logs, "range", "--set", "game.duration_s=1", "--log-quota", "1")
	if visited := <-s.play(0); visited.Err != nil {
		t.Fatal(visited.Err)
	}
	s.await(`^Game 1, .*; log not saved$`)
	if paths, _ := filepath.Glob(filepath.Join(logs, "*")); len(paths) != 1 || filepath.Base(paths[0]) != "old.json" {
		t.Errorf("the folder has %q", paths)
	}
}
