//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/netplay/website"
)

// A served is the real binary, serving on a free port of loopback.
type served struct {
	t             *testing.T
	cmd           *exec.Cmd
	lines         *bufio.Scanner
	address, logs string
}

func startServer(t *testing.T, args ...string) *served {
	return startServerAs(t, []string{"saucerhunt"}, t.TempDir(), args...)
}

// startServerAs runs a command that takes saucerhunt's arguments.
func startServerAs(t *testing.T, command []string, logs string, args ...string) *served {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	s := &served{t: t, logs: logs}
	// A long timeout, and a clock that may be wrong, keep a busy machine from ending a game.
	s.cmd = exec.CommandContext(ctx, command[0], slices.Concat(command[1:], []string{
		"serve", "--listen", "127.0.0.1:0", "--out", s.logs, "--set", "netplay.timeout_s=60", "--set", "netplay.clock_tolerance_ms=60000",
	}, args)...)
	output, err := s.cmd.StdoutPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = s.cmd.Wait()
	})
	s.lines = bufio.NewScanner(output)
	s.address = s.await(`saucerhunt join (\S+)`)[1]
	return s
}

// await returns the match in the next line of output that has one.
func (s *served) await(pattern string) []string {
	s.t.Helper()
	for s.lines.Scan() {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(s.lines.Text()); match != nil {
			return match
		}
	}
	s.t.Fatalf("the server never printed %s", pattern)
	return nil
}

// ended waits for the end of a game, checks its log, and returns its score, ending and log.
func (s *served) ended() (score, ending, log string) {
	s.t.Helper()
	game := s.await(`^Game \d+, .*: score (\S+), .* ms, (.*); log (.*)$`)
	if output, err := exec.CommandContext(s.t.Context(), "saucerhunt", "replay", game[3], "--verify").CombinedOutput(); err != nil ||
		!strings.HasPrefix(string(output), fmt.Sprintf("Score %s verified", game[1])) {
		s.t.Fatalf("verifying %q gave %v: %s", game[0], err, output)
	}
	return game[1], game[2], game[3]
}

func TestServe(t *testing.T) {
	t.Parallel()
	s := startServer(t, "range", "--set", "game.duration_s=2", "--set", "player.model=ideal", "--set", "player.ms_per_bit=0")
	join := func(args ...string) (string, error) {
		output, err := exec.CommandContext(t.Context(), "saucerhunt", append([]string{"join", s.address, "--ai"}, args...)...).CombinedOutput()
		return string(output), err
	}
	output, err := join("--set", "netplay.compensation=timewarp", "--set", "network.latency_ms=100")
	if score, ending, _ := s.ended(); err != nil || score == "0" || ending != "finished" || !strings.Contains(output, "timewarp: the AI scored "+score+",") {
		t.Errorf("the server has %s and %q, and the client %v: %s", score, ending, err, output)
	}
	if strings.Contains(output, "goes back only") {
		t.Errorf("it warned of a round trip within the limit: %s", output)
	}

	response, err := (&http.Client{Transport: &http.Transport{}}).Get("http://" + s.address)
	if err != nil {
		t.Fatal(err)
	}
	page, _ := io.ReadAll(response.Body)
	_ = response.Body.Close()
	if want := map[bool]string{false: "go generate ./...", true: `data-mode="lobby"`}[website.Embedded(webclient.Lobby).Built()]; !strings.Contains(string(page), want) {
		t.Errorf("the page lacks %s: %s", want, page)
	}

	if output, _ := exec.CommandContext(t.Context(), "saucerhunt", "serve", "--listen", s.address, "--out", s.logs).CombinedOutput(); !strings.Contains(string(output), "already in use") {
		t.Errorf("a second server on the port said: %s", output)
	}
	if err := s.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = s.cmd.Wait()
	if logs, _ := filepath.Glob(filepath.Join(s.logs, "*")); s.cmd.ProcessState.ExitCode() != statusInterrupted || len(logs) != 1 {
		t.Errorf("it ended with %v, and left %q", s.cmd.ProcessState, logs)
	}
}

func TestJoinTellsOfARoundTripPastTheRewindLimit(t *testing.T) {
	t.Parallel()
	s := startServer(t, "range", "--set", "game.duration_s=1", "--set", "netplay.max_rewind_ms=100")
	output, err := exec.CommandContext(t.Context(), "saucerhunt", "join", s.address, "--ai", "--set", "netplay.compensation=both").CombinedOutput()
	if err != nil || !strings.Contains(string(output), "time warp goes back only 100 ms") {
		t.Errorf("got %v: %s", err, output)
	}
}

func TestServeListensOnLoopbackUnlessToldOtherwise(t *testing.T) {
	if address := newServeCommand().Flag("listen").DefValue; !strings.HasPrefix(address, "127.0.0.1:") {
		t.Errorf("the default is %s", address)
	}
}

func TestNewsThatNobodyReadsHoldsNothingUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		news := newAsyncPrinter()
		for i := range 5000 {
			news.printf(writer, "%d\n", i)
		}
		news.close()
		if first, err := bufio.NewReader(reader).ReadString('\n'); first != "0\n" || reader.Close() != nil {
			t.Errorf("got %q and %v", first, err)
		}
	})
}
