package scene

import (
	"time"

	"saucerhunt/internal/arcade/profile"
)

// HowToPlay comes before a player's first round, and on request.
type HowToPlay struct {
	Menu
	app *App
}

// Name implements Screen.
func (*HowToPlay) Name() string { return "How to play" }

// Buttons implements Screen.
func (h *HowToPlay) Buttons() []Button {
	return arranged(Rect{290, 400, 380, 38}, 2,
		Button{Label: "Start", press: func() {
			h.app.change(func(s *profile.Settings) { s.SeenHowToPlay = true })
			h.app.startNewRound()
		}},
		Button{Label: "Back", Hotkey: Escape, press: h.app.showTitle},
	)
}

func (h *HowToPlay) update(in Input, _ time.Duration) {
	h.handle(h.app, h.Buttons(), in, h.app.showTitle)
}
