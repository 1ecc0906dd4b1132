package scene

import (
	"fmt"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/prose"
	"saucerhunt/replay"
)

// A Viewer shows matches that play themselves, with pause, step, speed and seek.
type Viewer struct {
	Menu
	// Matches is one match, or two side by side, or none if Range is set.
	Matches []*Match
	Range   *RangeReel
	Paused  bool
	// Caption says what is being played.
	Caption string

	app       *App
	name      string
	speed     int // an index of speeds
	leave     func()
	scrubbing bool // the timeline is being dragged
}

// A Reel is a game that can be played to any time.
type Reel interface {
	Time() time.Duration
	Tick() int
	Length() time.Duration
	Over() bool
	tickLength() time.Duration
	advance(by time.Duration) []Cue
	seek(to time.Duration)
}

// Reels returns all that is on show. They keep one time.
func (v *Viewer) Reels() []Reel {
	if v.Range != nil {
		return []Reel{v.Range}
	}
	var reels []Reel
	for _, match := range v.Matches {
		reels = append(reels, match)
	}
	return reels
}

func speeds() []float64 { return []float64{0.1, 0.25, 0.5, 1, 2, 4, 8} }

const normalSpeed = 3

func gameCaption(id game.ID) string { return fmt.Sprintf("seed %d, game %d", id.Seed, id.Number) }

func (a *App) watch() {
	id := a.options.NextGame()
	a.Screen = &Viewer{
		app: a, name: "Watching the AI", Caption: gameCaption(id), speed: normalSpeed, leave: a.showTitle,
		Matches: []*Match{newMatch(a.tuned(a.setup), id, a.setup.newAI())},
	}
}

func newReplayViewer(app *App, setup Setup, recording replay.Replay, leave func()) *Viewer {
	match := newMatch(setup, recording.Game, recording.Player())
	match.End = recording.Ticks
	return &Viewer{app: app, name: "Replay", Caption: gameCaption(match.ID), speed: normalSpeed, leave: leave, Matches: []*Match{match}}
}

func (a *App) sideBySide() {
	id, setup, tuned := a.options.NextGame(), a.setup, a.tuned
	opening := "Your weapons, on the same saucers."
	if trial := setup.playOut(id, setup.newAI()); !setup.Network.Limited() || 4*trial.Contended <= trial.Sends {
		why := prose.Either(setup.Network.Limited(), "the AI's shots seldom wait in the queue", "no shot waits in the queue")
		var err error
		if setup, err = a.options.Contest(); err != nil {
			a.Warn(err.Error())
			return
		}
		opening = fmt.Sprintf("On your network %s, so the order would not matter. Here %d weapons fire at once, with a %s.",
			why, len(setup.Weapons), DescribeGap(setup.Network))
		// Its tunings are of other weapons, so they are kept apart.
		tuned = func(s Setup) Setup { return a.tunedFrom(a.contestTunings, s) }
	}
	viewer := &Viewer{app: a, name: "Side by side", speed: normalSpeed, leave: a.showTitle}
	switch {
	case setup.Config.Saucer.DiesOnHit:
		viewer.Caption = opening + " A lead may only be which bullet takes the kill."
	case setup.Config.Arcade.Streaks():
		viewer.Caption = opening + " A lead may only be which hit gets the multiplier."
	default:
		viewer.Caption = opening + " Saucers survive hits, so any lead comes from waiting less."
	}
	for _, policy := range []game.PolicyName{game.FIFO, a.rival} {
		network := setup.Config.Network
		network.Policy = policy
		viewer.Matches = append(viewer.Matches, newMatch(tuned(setup.on(network)), id, setup.newAI()))
	}
	a.Screen = viewer
}

// Name implements Screen.
func (v *Viewer) Name() string { return v.name }

// Speed returns the rate of play, 1 being real time.
func (v *Viewer) Speed() float64 { return speeds()[v.speed] }

// State says how fast it plays, and whether it has stopped.
func (v *Viewer) State() string {
	speed := "speed ×" + Number(v.Speed())
	switch first := v.Reels()[0]; {
	case first.Over():
		return "ENDED · " + speed
	case v.Paused:
		return fmt.Sprintf("PAUSED · tick %d · %s", first.Tick(), speed)
	}
	return speed
}

// timeline is the strip that seeks where it is pressed.
func (p Page) timeline() Rect { return Rect{0, 0, p.W, HUDHeight + 8} }

// ButtonRows returns the room at the bottom of the page that the buttons take.
func (v *Viewer) ButtonRows() Rect {
	room := v.app.Page.Area().Inset(margin, 4)
	if v.app.Page.Upright() {
		return room.TakeBottom(heightOfRows(2), 0)
	}
	return room.TakeBottom(heightOfRows(1), 0)
}

// Buttons implements Screen.
func (v *Viewer) Buttons() []Button {
	const jump = 5 * time.Second
	first := v.Reels()[0]
	pause := "Pause"
	if v.Paused || first.Over() {
		pause = "Play"
	}
	buttons := []Button{
		{Label: pause, Hotkey: Space, press: func() {
			if v.Paused = !v.Paused; first.Over() {
				v.Paused = false
				v.seek(0)
			}
		}},
		{Label: "One tick", Hotkey: "Period", press: func() {
			v.Paused = true
			v.seek(time.Duration(first.Tick()+1) * first.tickLength())
		}},
		{Label: "Slower", Hotkey: Down, press: func() { v.speed = max(v.speed-1, 0) }},
		{Label: "Faster", Hotkey: Up, press: func() { v.speed = min(v.speed+1, len(speeds())-1) }},
		{Label: "-5 s", Hotkey: Left, press: func() { v.seek(first.Time() - jump) }},
		{Label: "+5 s", Hotkey: Right, press: func() { v.seek(first.Time() + jump) }},
		{Label: "Leave", Hotkey: Escape, press: v.leave},
	}
	if v.app.Page.Upright() {
		return inRows(v.ButtonRows(), 4, buttons)
	}
	return inRows(v.ButtonRows(), len(buttons), buttons)
}

func (v *Viewer) seek(to time.Duration) {
	for _, reel := range v.Reels() {
		reel.seek(to)
	}
}

func (v *Viewer) update(in Input, elapsed time.Duration) {
	v.handle(v.app, v.Buttons(), in, v.leave)
	timeline := v.app.Page.timeline()
	for _, tap := range in.Taps {
		v.scrubbing = timeline.Holds(tap)
		if in.Drag == nil {
			in.Drag = &tap
		}
	}
	if v.scrubbing = v.scrubbing && in.Drag != nil; v.scrubbing {
		v.seek(time.Duration((in.Drag.X - timeline.X) / timeline.W * float64(v.Reels()[0].Length())))
		return
	}
	if v.Paused {
		return
	}
	for _, reel := range v.Reels() {
		// Two games at once, or one in a hurry, would be only noise.
		if cues := reel.advance(time.Duration(float64(elapsed) * v.Speed())); len(v.Matches) < 2 && v.Speed() <= 2 {
			v.app.play(cues...)
		}
	}
}
