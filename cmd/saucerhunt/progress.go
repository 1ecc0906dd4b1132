package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"saucerhunt/headless/runner"
)

// progress draws a bar, but only on a terminal and once the work has proved long.
type progress struct {
	terminal io.Writer // nil if there is none
	showFrom time.Time
	bar      *progressbar.ProgressBar
	// The bar covers only the games after it appears, or its rate would be too high.
	before int64
}

func newProgress(stderr io.Writer) *progress {
	const patience = 400 * time.Millisecond
	p := &progress{showFrom: time.Now().Add(patience)}
	if plain, ok := stderr.(plainWriter); ok {
		stderr = plain.raw // the bar moves the cursor
	}
	if file, ok := stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

func (p *progress) show(now runner.Progress) {
	done, total := now.Done, now.Total
	if p.terminal == nil || time.Now().Before(p.showFrom) {
		return
	}
	if p.bar == nil {
		if done == total {
			return
		}
		p.before = done
		p.bar = progressbar.NewOptions64(total-done,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetWidth(30),
			// Showing the rate also redraws the bar while its percentage stands still.
			progressbar.OptionShowIts(),
			progressbar.OptionSetItsString("games"),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	stage := "Playing"
	if now.Calibrating {
		stage = "Calibrating"
	}
	p.bar.Describe(stage)
	_ = p.bar.Set64(done - p.before) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
