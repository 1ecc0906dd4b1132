package scene

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/replay"
)

// A Round is a person playing, from the countdown to the last tick.
type Round struct {
	Pausing
	Match *Match

	sinceOver time.Duration
	results   *Results // nil until the round is over
	recorded  bool
}

func (a *App) startNewRound() { a.startRound(a.options.NextGame()) }

func (a *App) startRound(id game.ID) {
	a.withLinkLearned(a.links, a.setup, func(setup Setup) {
		// The results will play the other policy too.
		a.withLinkLearned(a.links, setup.withNetwork(a.withOtherPolicy(a.network())), func(Setup) {
			a.Screen = &Round{Pausing: a.startCountdown(), Match: newMatch(setup, id, nil)}
		})
	})
}

// Buttons implements Screen. There are some only while the round is paused.
func (r *Round) Buttons() []Button {
	return r.pauseButtons("round", func() { r.record() }, func() { r.app.startRound(r.Match.ID) }, r.app.showTitle)
}

func (r *Round) windowClosing() { r.record() }

func (r *Round) update(in Input, elapsed time.Duration) {
	switch {
	case r.Match.Over():
		r.sinceOver += elapsed
		if r.sinceOver >= resultsDelay {
			r.app.Screen = r.results
		}
	case r.waits(in, elapsed, r.Buttons):
	default:
		// Presses whose times are not known come first: they answer the frame that the player last saw.
		r.app.fire(r.Match, in)
		r.advance(elapsed)
	}
}

func (r *Round) press(in Input, after time.Duration) bool {
	if !r.running() || r.Match.Over() {
		return false
	}
	r.advance(after)
	r.app.fire(r.Match, in)
	r.app.playSounds(r.Match.takeCues()...)
	return true
}

func (r *Round) advance(by time.Duration) {
	r.app.playSounds(r.Match.advance(by)...)
	if r.Match.Over() {
		r.app.playSounds(Cue{Sound: EndSound})
		r.results = newResults(r.app, r.Match, r.record())
	}
}

// record returns the replay of the round so far. The first call also saves it.
func (r *Round) record() replay.Replay {
	m := r.Match
	recording := replay.Of(m.Config, m.ID, m.Knowledge, m.World)
	if !r.recorded && recording.Ticks > 0 {
		r.app.saveReplay(recording)
	}
	r.recorded = true
	return recording
}
