package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress draws a bar, but only on a terminal and once the work has proved long.
type progress struct {
	terminal io.Writer // nil if there is none
	showFrom time.Time
	bar      *progressbar.ProgressBar
}

func newProgress(stderr io.Writer) *progress {
	const patience = 400 * time.Millisecond
	p := &progress{showFrom: time.Now().Add(patience)}
	if file, ok := stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

func (p *progress) show(done, total int64) {
	if p.terminal == nil || time.Now().Before(p.showFrom) {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription("Playing"),
			progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	_ = p.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
