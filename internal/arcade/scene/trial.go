package scene

import (
	"time"

	"saucerhunt/internal/arcade/profile"
	"saucerhunt/netplay"
)

// A Trial is one game of a user study. Its screen says nothing of its condition.
type Trial struct {
	Caption string
	// Practice allows the coach, whose marks give the latency away.
	Practice bool
	Dial     netplay.Dialer
	Menu     netplay.Menu
}

// Frames says how smoothly a game was drawn. Both are 0 unless it was played to its end.
type Frames struct {
	PerSecond float64
	Longest   time.Duration
}

// NewTrial returns an app that plays the trial, sets its frames, and is then Done.
func NewTrial(trial Trial, frames *Frames) (*App, error) {
	store := profile.Open("", "", func(string) {})
	a := &App{Settings: store.Settings(), options: Options{Store: store, NextGame: FreshGame}, defaultKeys: defaultKeys()}
	online := &Online{Trial: &trial}
	online.leave = func() {
		if a.quit(); online.Status.Phase == netplay.Ended && online.Status.Err == nil {
			*frames = online.frames.over(online.Game.Length())
		}
	}
	return a, a.goOnline(online, trial.Dial, trial.Menu, trial.Menu.Default(0))
}

// Trial returns the one that is being played, or nil.
func (a *App) Trial() *Trial {
	if online, ok := a.Screen.(*Online); ok {
		return online.Trial
	}
	return nil
}

// A frameCount goes by the game's clock, which runs on while a hidden tab draws nothing.
type frameCount struct {
	drawn   int
	longest time.Duration
}

func (f *frameCount) add(before, now netplay.Status) {
	if now.Phase == netplay.Playing {
		f.drawn++
	}
	f.longest = max(f.longest, now.Clock-before.Clock)
}

func (f *frameCount) over(length time.Duration) Frames {
	return Frames{PerSecond: float64(f.drawn) / length.Seconds(), Longest: f.longest}
}
