package main

import (
	"bytes"
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"saucerhunt/headless/runner"
)

func TestProgressShowsOnlyForLongWorkOnATerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pipe, screen bytes.Buffer
		piped, onTerminal := newProgress(&pipe), newProgress(&screen)
		onTerminal.terminal = &screen
		if onTerminal.show(runner.Progress{Done: 1, Total: 4}); screen.Len() != 0 {
			t.Errorf("drew %q at once", &screen)
		}
		time.Sleep(time.Second)
		piped.show(runner.Progress{Done: 2, Total: 1e9})
		if onTerminal.show(runner.Progress{Done: 2, Total: 1e9}); !strings.Contains(screen.String(), " 0%") || pipe.Len() != 0 {
			t.Errorf("drew %q on the terminal and %q on the pipe", &screen, &pipe)
		}
	})
}

func TestCtrlCBeforeAnyGame(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr bytes.Buffer
	status := run(ctx, &stdout, &stderr, []string{"compare"})
	if status != statusInterrupted || stdout.Len() != 0 || !strings.Contains(stderr.String(), "no game was finished") {
		t.Errorf("status %d, output %q, errors %q", status, &stdout, &stderr)
	}
}
