package scene

import (
	"fmt"
	"time"

	"saucerhunt/labs/netplay"
)

// A Viewer is the part of a replay's screen that all games share: pause, step, speed and seek.
type Viewer struct {
	buttonMenu
	Paused bool
	// Caption says what is being played.
	Caption string

	app       *App
	name      string
	playbacks []playback // one game, or several that run in step
	speed     int        // an index of speeds
	leave     func()
	scrubbing bool // the timeline is being dragged
}

// A playback is a game that can be moved to any time.
type playback interface {
	Time() time.Duration
	Tick() int
	Length() time.Duration
	Over() bool
	tickLength() time.Duration
	advance(by time.Duration) []Cue
	seek(to time.Duration)
}

func newViewer(app *App, name, caption string, leave func()) *Viewer {
	return &Viewer{app: app, name: name, Caption: caption, speed: normalSpeed, leave: leave}
}

// showLog opens a server's log of any game.
func (a *App) showLog(log netplay.Recording, leave func()) error {
	latency := FormatNumber(log.Game.Network.Effective().LatencyMS)
	caption := fmt.Sprintf("the server's view · %s ms · compensation: %s", latency, log.Game.Netplay.Compensation)
	screen, err := networkGameOf(log.Game).logViewer(newViewer(a, "Replay", caption, leave), log)
	if err != nil {
		return err
	}
	a.Screen = screen
	return nil
}

// Position returns the time that is shown, and the game's length.
func (v *Viewer) Position() (now, length time.Duration) {
	return v.playbacks[0].Time(), v.playbacks[0].Length()
}

func speeds() []float64 { return []float64{0.1, 0.25, 0.5, 1, 2, 4, 8} }

const normalSpeed = 3

// Name implements Screen.
func (v *Viewer) Name() string { return v.name }

// Speed returns the rate of play, 1 being real time.
func (v *Viewer) Speed() float64 { return speeds()[v.speed] }

// State returns the text that gives the speed, and says if play is paused or over.
func (v *Viewer) State() string {
	speed := "speed ×" + FormatNumber(v.Speed())
	switch first := v.playbacks[0]; {
	case first.Over():
		return "ENDED · " + speed
	case v.Paused:
		return fmt.Sprintf("PAUSED · tick %d · %s", first.Tick(), speed)
	}
	return speed
}

// timeline returns the strip that the player presses to seek.
func (p Page) timeline() Rect { return Rect{0, 0, p.W, HUDHeight + 8} }

// ButtonRows returns the room at the bottom of the page that the buttons take.
func (v *Viewer) ButtonRows() Rect {
	room := v.app.Page.Area().Inset(margin, 4)
	if v.app.Page.Portrait() {
		return room.TakeBottom(heightOfRows(2), 0)
	}
	return room.TakeBottom(heightOfRows(1), 0)
}

// Buttons implements Screen.
func (v *Viewer) Buttons() []Button {
	const jump = 5 * time.Second
	first := v.playbacks[0]
	pause := "Pause"
	if v.Paused || first.Over() {
		pause = "Play"
	}
	buttons := []Button{
		{Label: pause, Hotkey: keySpace, press: func() {
			v.Paused = !v.Paused
			if first.Over() {
				v.Paused = false
				v.seek(0)
			}
		}},
		{Label: "One tick", Hotkey: "Period", press: func() {
			v.Paused = true
			v.seek(time.Duration(first.Tick()+1) * first.tickLength())
		}},
		{Label: "Slower", Hotkey: keyDown, press: func() { v.speed = max(v.speed-1, 0) }},
		{Label: "Faster", Hotkey: keyUp, press: func() { v.speed = min(v.speed+1, len(speeds())-1) }},
		{Label: "-5 s", Hotkey: keyLeft, press: func() { v.seek(first.Time() - jump) }},
		{Label: "+5 s", Hotkey: keyRight, press: func() { v.seek(first.Time() + jump) }},
		{Label: "Leave", Hotkey: keyEscape, press: v.leave},
	}
	if v.app.Page.Portrait() {
		return inRows(v.ButtonRows(), 4, buttons)
	}
	return inRows(v.ButtonRows(), len(buttons), buttons)
}

func (v *Viewer) seek(to time.Duration) {
	for _, played := range v.playbacks {
		played.seek(to)
	}
}

func (v *Viewer) update(in Input, elapsed time.Duration) {
	v.handle(v.app, v.Buttons(), in, v.leave)
	timeline := v.app.Page.timeline()
	for _, tap := range in.Taps {
		v.scrubbing = timeline.Contains(tap)
		if in.Drag == nil {
			in.Drag = &tap
		}
	}
	if in.Drag == nil {
		v.scrubbing = false
	}
	if v.scrubbing {
		v.seek(time.Duration((in.Drag.X - timeline.X) / timeline.W * float64(v.playbacks[0].Length())))
		return
	}
	if v.Paused {
		return
	}
	// Two games at once, or one at high speed, would be only noise.
	audible := len(v.playbacks) == 1 && v.Speed() <= 2
	for _, played := range v.playbacks {
		cues := played.advance(time.Duration(float64(elapsed) * v.Speed()))
		if audible {
			v.app.playSounds(cues...)
		}
	}
}
