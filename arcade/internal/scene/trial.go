package scene

import (
	"slices"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/labs/netplay"
)

// A Trial is one game of a user study. Its screen does not reveal the latency or the compensation.
type Trial struct {
	Caption string
	// Practice turns on the aiming marks and the timing of misses, which reveal the delays.
	Practice bool
	Dial     netplay.Dialer
	Menu     netplay.Menu
	// ReportFrames is called when the game's time is up. It must not block.
	ReportFrames func(Frames)

	// frames counts the frames since the game time from, which is above 0 under prediction.
	frames  int
	from    time.Duration
	longest time.Duration
	clicked bool
}

// Frames says how smoothly a game was drawn.
type Frames struct {
	PerSecond float64
	Longest   time.Duration
}

// NewTrial returns an app that plays the trial, and is then Done.
func NewTrial(trial Trial) (*App, error) {
	a := newApp(Options{Store: profile.Open("", "", func(string) {}), NextGame: RandomGame})
	a.trial = &trial
	choice := trial.Menu.Default(0)
	choice.OnClick = true
	return a, a.joinGame(&Online{Trial: &trial, leave: a.quit}, trial.Dial, trial.Menu, choice)
}

// Prompt returns what a trial shows in place of a countdown, or "".
func (o *Online) Prompt() string {
	switch {
	case o.Status.AwaitsClick:
		return o.app.Device.pick("Click", "Tap", "Press A") + " to start"
	case o.Trial != nil && o.Trial.clicked && o.Status.Phase < netplay.Playing:
		return "Get ready"
	default:
		return ""
	}
}

// startOnClick begins a waiting trial on a click, a tap, Enter, Space or a gamepad's A.
func (o *Online) startOnClick(c *netplay.Client, now time.Duration, in Input) {
	confirms := func(key Key) bool { return key == Enter || key == keySpace || key == PadA }
	if o.Status.AwaitsClick && (len(in.Taps) > 0 || slices.ContainsFunc(in.Keys, confirms)) {
		o.Trial.clicked = true
		c.Start(now)
	}
}

// Trial returns the trial that is being played, or nil outside a study.
func (a *App) Trial() *Trial { return a.trial }

// countFrame adds a frame. It uses the game's clock, which keeps running while a hidden tab draws nothing.
func (t *Trial) countFrame(before, now netplay.Status, length time.Duration) {
	if before.Phase == netplay.Connecting {
		// Under prediction the clock is already ahead when it is first known, and that jump is not a slow frame.
		before.Clock = max(0, now.Clock-now.Elapsed)
	}
	t.longest = max(t.longest, now.Clock-before.Clock)
	switch {
	case now.Phase == netplay.Playing:
		t.frames++
		if t.frames == 1 {
			t.from = before.Clock
		}
	case now.Phase > netplay.Playing && before.Phase <= netplay.Playing && now.Err == nil:
		t.ReportFrames(Frames{PerSecond: float64(t.frames) / (length - t.from).Seconds(), Longest: t.longest})
	}
}
