package scene

import (
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/replay"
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

// A Round is a person playing, from the countdown to the last tick.
type Round struct {
	buttonMenu
	Match *Match
	// Countdown is the time left before play starts or resumes.
	Countdown time.Duration
	Paused    bool

	app       *App
	sinceOver time.Duration
	results   *Results // nil until the round is over
	recorded  bool
}

func (a *App) startNewRound() { a.startRound(a.options.NextGame()) }

func (a *App) startRound(id game.ID) {
	a.withLinkLearned(a.links, a.setup, func(setup Setup) {
		// The results will play the other policy too.
		a.withLinkLearned(a.links, setup.withNetwork(a.withOtherPolicy(a.network())), func(Setup) {
			a.Screen = &Round{app: a, Match: newMatch(setup, id, nil), Countdown: countdown}
			a.playSounds(Cue{Sound: CountSound})
		})
	})
}

// Name implements Screen.
func (r *Round) Name() string {
	switch {
	case r.Paused:
		return "Paused"
	case r.Countdown > 0:
		return "Get ready"
	}
	return "Playing"
}

// Buttons implements Screen. There are some only while the round is paused.
func (r *Round) Buttons() []Button {
	if !r.Paused {
		return nil
	}
	leave := func(next func()) func() {
		return func() {
			r.record()
			next()
		}
	}
	buttons := []Button{
		{Label: "Resume", Hotkey: keyEscape, press: r.resume},
		{Label: "Start again", Hotkey: "R", press: leave(func() { r.app.startRound(r.Match.ID) })},
		{Label: "Leave the round", Hotkey: "Q", press: leave(r.app.showTitle)},
	}
	for i := range buttons {
		if buttons[i].Hotkey == r.app.keyFor(pauseAction) {
			buttons[i].Hotkey = ""
		}
	}
	return inRows(r.app.Page.Area().Centred(260, heightOfRows(len(buttons))), 1, buttons)
}

func (*Round) playing() {}

func (r *Round) windowClosing() { r.record() }

func (r *Round) resume() {
	r.Paused = false
	r.Countdown = max(r.Countdown, CountdownStep)
}

func (r *Round) update(in Input, elapsed time.Duration) {
	pauseKey := slices.Contains(in.Keys, r.app.keyFor(pauseAction))
	switch {
	case r.Match.Over():
		r.sinceOver += elapsed
		if r.sinceOver >= resultsDelay {
			r.app.Screen = r.results
		}
	case r.Paused && pauseKey && !movesOrPresses(r.app.keyFor(pauseAction)):
		r.resume()
	case r.Paused:
		r.handle(r.app, r.Buttons(), in, r.resume)
	case pauseKey, in.FocusLost, slices.Contains(in.Keys, keyEscape), slices.Contains(in.Keys, PadStart),
		slices.ContainsFunc(in.Taps, r.app.Page.CornerButton().Contains):
		r.Paused, r.focus = true, 0
	case r.Countdown > 0:
		r.countDown(elapsed)
	default:
		// Presses come first: they answer the frame that the player last saw.
		r.app.fire(r.Match, in)
		r.app.playSounds(r.Match.advance(elapsed)...)
		if r.Match.Over() {
			r.app.playSounds(Cue{Sound: EndSound})
			r.results = newResults(r.app, r.Match, r.record())
		}
	}
}

func (r *Round) countDown(elapsed time.Duration) {
	before := r.Countdown
	r.Countdown -= elapsed
	if r.Countdown <= 0 {
		r.app.playSounds(Cue{Sound: GoSound})
	} else if (r.Countdown-1)/CountdownStep != (before-1)/CountdownStep {
		r.app.playSounds(Cue{Sound: CountSound})
	}
}

// record returns the replay of the round so far. The first call also saves it.
func (r *Round) record() replay.Replay {
	m, options := r.Match, r.app.options
	recording := replay.Of(m.Config, m.ID, m.Knowledge, m.World)
	if !r.recorded && recording.Ticks > 0 {
		if path := options.Store.SaveReplay(recording, options.Now()); path != "" {
			options.Saved(path, recording)
		}
	}
	r.recorded = true
	return recording
}
