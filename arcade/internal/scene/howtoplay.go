package scene

import (
	"time"

	"saucerhunt/arcade/internal/profile"
)

// HowToPlay is the screen that is shown before a player's first round, and on request.
type HowToPlay struct {
	buttonMenu
	app *App
}

// Name implements Screen.
func (*HowToPlay) Name() string { return "How to play" }

// A HowToPlayLayout has cards only where there is room for them.
type HowToPlayLayout struct {
	Heading, Lessons, Hint, buttons Rect
	Cards                           []Rect
}

// Layout returns the screen's layout on the current page.
func (h *HowToPlay) Layout() HowToPlayLayout {
	page, l := h.app.Page, HowToPlayLayout{}
	room := page.content()
	if weapons := len(h.app.setup.Weapons); !page.Portrait() && !page.Short() && weapons <= 12 {
		l.Cards = page.takeCards(&room, weapons)
	}
	l.Heading = room.TakeTop(min(44, page.H/13), 4)
	l.buttons = room.TakeBottom(smallestButton, 4).Centred(380, smallestButton)
	l.Hint = page.takeHelp(&room)
	l.Lessons = room
	return l
}

// Buttons implements Screen.
func (h *HowToPlay) Buttons() []Button {
	return inRows(h.Layout().buttons, 2, []Button{
		{Label: "Start", press: func() {
			h.app.changeSettings(func(s *profile.Settings) { s.SeenHowToPlay = true })
			h.app.startNewRound()
		}},
		{Label: "Back", Hotkey: keyEscape, press: h.app.showTitle},
	})
}

func (h *HowToPlay) update(in Input, _ time.Duration) {
	h.handle(h.app, h.Buttons(), in, h.app.showTitle)
}
