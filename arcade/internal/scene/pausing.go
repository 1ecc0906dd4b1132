package scene

import (
	"slices"
	"time"
)

const (
	// CountdownStep is how long each number of the countdown is shown.
	CountdownStep = 700 * time.Millisecond
	countdown     = 3 * CountdownStep
	// resultsDelay is the pause between the last tick and the results.
	resultsDelay = 1200 * time.Millisecond
	// inputDelay is how long the screen after a game ignores input, so that a late shot does not press a button.
	inputDelay = 500 * time.Millisecond
)

// Pausing is the countdown and the pause of any game that a person plays on this machine.
type Pausing struct {
	buttonMenu
	// Countdown is the time left before play starts or resumes.
	Countdown time.Duration
	Paused    bool

	app *App
}

func (a *App) startCountdown() Pausing {
	a.playSounds(Cue{Sound: CountSound})
	return Pausing{app: a, Countdown: countdown}
}

// Name implements Screen.
func (p *Pausing) Name() string {
	switch {
	case p.Paused:
		return "Paused"
	case p.Countdown > 0:
		return "Get ready"
	}
	return "Playing"
}

func (p *Pausing) running() bool { return !p.Paused && p.Countdown <= 0 }

// pauseButtons returns nil unless the game is paused. Both ways out of it call save first.
func (p *Pausing) pauseButtons(noun string, save, restart, leave func(), more ...Button) []Button {
	if !p.Paused {
		return nil
	}
	saving := func(next func()) func() {
		return func() {
			save()
			next()
		}
	}
	buttons := []Button{
		{Label: "Resume", Hotkey: keyEscape, press: p.resume},
		{Label: "Start again", Hotkey: "R", press: saving(restart)},
		{Label: "Leave the " + noun, Hotkey: "Q", press: saving(leave)},
	}
	buttons = append(buttons, more...)
	for i := range buttons {
		if buttons[i].Hotkey == p.app.keyFor(pauseAction) {
			buttons[i].Hotkey = ""
		}
	}
	return inRows(p.app.Page.Area().Centred(260, heightOfRows(len(buttons))), 1, buttons)
}

func (p *Pausing) resume() {
	p.Paused = false
	p.Countdown = max(p.Countdown, CountdownStep)
}

// waits handles a frame in which the game does not go on, and reports whether this is one.
func (p *Pausing) waits(in Input, elapsed time.Duration, buttons func() []Button) bool {
	pauseKey := slices.Contains(in.Keys, p.app.keyFor(pauseAction))
	switch {
	case p.Paused && pauseKey && !movesOrPresses(p.app.keyFor(pauseAction)):
		p.resume()
	case p.Paused:
		p.handle(p.app, buttons(), in, p.resume)
	case pauseKey, in.FocusLost, slices.Contains(in.Keys, keyEscape), slices.Contains(in.Keys, PadStart),
		slices.ContainsFunc(in.Taps, p.app.Page.CornerButton().Contains):
		p.Paused, p.focus = true, 0
	case p.Countdown > 0:
		p.countDown(elapsed)
	default:
		return false
	}
	return true
}

func (p *Pausing) countDown(elapsed time.Duration) {
	before := p.Countdown
	p.Countdown -= elapsed
	if p.Countdown <= 0 {
		p.app.playSounds(Cue{Sound: GoSound})
	} else if (p.Countdown-1)/CountdownStep != (before-1)/CountdownStep {
		p.app.playSounds(Cue{Sound: CountSound})
	}
}
