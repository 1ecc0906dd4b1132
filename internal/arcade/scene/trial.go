package scene

import (
	"time"

	"saucerhunt/internal/arcade/profile"
	"saucerhunt/netplay"
)

// A Trial is one game of a user study. Its screen says nothing of its condition.
type Trial struct {
	Caption string
	// Practice allows the coach and the timing of misses, which give the delays away.
	Practice bool
	Dial     netplay.Dialer
	Menu     netplay.Menu
	// Drawn hears of the frames when the clock runs out. It must not wait.
	Drawn func(Frames)

	// drawn counts the frames since the clock was at from. Prediction starts that ahead of 0.
	drawn   int
	from    time.Duration
	longest time.Duration
}

// Frames says how smoothly a game was drawn.
type Frames struct {
	PerSecond float64
	Longest   time.Duration
}

// NewTrial returns an app that plays the trial, and is then Done.
func NewTrial(trial Trial) (*App, error) {
	store := profile.Open("", "", func(string) {})
	a := &App{Settings: store.Settings(), options: Options{Store: store, NextGame: FreshGame}, defaultKeys: defaultKeys()}
	return a, a.goOnline(&Online{Trial: &trial, leave: a.quit}, trial.Dial, trial.Menu, trial.Menu.Default(0))
}

// Trial returns the one that is being played, or nil.
func (a *App) Trial() *Trial {
	if online, ok := a.Screen.(*Online); ok {
		return online.Trial
	}
	return nil
}

// count goes by the game's clock, which runs on while a hidden tab draws nothing.
func (t *Trial) count(before, now netplay.Status, length time.Duration) {
	t.longest = max(t.longest, now.Clock-before.Clock)
	switch {
	case now.Phase == netplay.Playing:
		if t.drawn++; t.drawn == 1 {
			t.from = before.Clock
		}
	case now.Phase > netplay.Playing && before.Phase <= netplay.Playing && now.Err == nil:
		t.Drawn(Frames{PerSecond: float64(t.drawn) / (length - t.from).Seconds(), Longest: t.longest})
	}
}
