package scene

import (
	"time"

	"saucerhunt/ai"
	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
)

// Title is the first screen. The AI plays behind it.
type Title struct {
	buttonMenu
	Attract *Match
	// Best holds the high scores of the current rules and network.
	Best []profile.Score
	app  *App
}

func (a *App) showTitle() {
	t := &Title{app: a}
	t.refresh()
	a.Screen = t
}

// refresh starts another game for the AI, on saucers that no round uses.
func (t *Title) refresh() {
	setup := t.app.setup
	if tightUplink().matches(setup.Config.Network) {
		// Only a player who fires everything gives that queue something to show.
		setup.Config.Player.Model = ai.Ideal
		setup = setup.resolved()
	}
	t.Attract = newMatch(setup, game.ID{Seed: uint64(t.app.options.Now().UnixNano())}, setup.newAI())
	t.Best = t.app.options.Store.Scores(t.app.setup.Config)
}

// Name implements Screen.
func (*Title) Name() string { return "" }

// A TitleLayout has the AI's game behind the logo. Only a page that is wide and high has room for its Uplink.
type TitleLayout struct{ Field, Uplink, Logo, Menu, Help Rect }

// Layout returns the screen's layout on the current page.
func (t *Title) Layout() TitleLayout {
	const menuRows, belowTheLane = 5, 112
	page := t.app.Page
	room, height := page.content(), heightOfRows(menuRows)
	l := TitleLayout{Help: page.takeHelp(&room)}
	switch {
	case page.Portrait():
		l.Menu = room.TakeBottom(height, 6)
		l.Field = Rect{W: page.W, H: room.Y + room.H}
		room.TakeTop(room.H/4, 0)
		room.TakeBottom(40, 0)
		l.Logo = room
		return l
	case page.Short():
		l.Field = Rect{W: page.W, H: room.Y + room.H}
		room.TakeTop(room.H-height-8, 0)
	default:
		l.Uplink = room.TakeBottom(UplinkHeight(false), 3)
		l.Field = Rect{W: page.W, H: room.Y + room.H}
		room.TakeTop(belowTheLane, 0)
	}
	l.Menu = room.TakeRight(min(360, page.W/2-44), 0).Centred(page.W, height)
	l.Logo = room.TakeLeft(page.W/2-3*margin, 0).Inset(margin/2, 0)
	return l
}

// Buttons implements Screen.
func (t *Title) Buttons() []Button {
	a := t.app
	buttons := []Button{
		a.tightButton(t.refresh),
		a.policyButton(t.refresh),
		{Label: "Watch the AI", Hotkey: "W", Help: "Pause it, step it and slow it down.", press: a.watch},
		{Label: "Side by side", Hotkey: "B", Help: "FIFO against " + string(a.otherPolicy) + ", on the same saucers.", press: a.sideBySide},
	}
	if name := a.options.Server.Name; name != "" {
		buttons = append(buttons, Button{Label: name, Hotkey: "R", Help: "Play through a server, and feel prediction and time warp.", press: a.showLobby})
	}
	if a.options.Files != nil {
		buttons = append(buttons, Button{Label: "Open a replay", Hotkey: "O", Help: "Watch a round that was saved as a file.", press: a.openReplay})
	}
	buttons = append(buttons,
		Button{Label: "How to play", Hotkey: "H", Help: "Three things to know.", press: func() { a.Screen = &HowToPlay{app: a} }},
		Button{Label: "Settings", Hotkey: "S", Help: "Network, sound, screen and keys.", press: a.showSettings})
	if !a.options.NoQuit {
		buttons = append(buttons, Button{Label: "Quit", Hotkey: "Q", press: a.quit})
	}
	menu := t.Layout().Menu
	play := Button{Label: "Play", Hotkey: "P", Help: "Shoot down as many saucers as you can before time runs out.", press: t.start}
	play.Area = menu.TakeTop(smallestButton, buttonGap)
	return append([]Button{play}, inColumns(menu, 2, buttons)...)
}

func (t *Title) start() {
	if t.app.Settings.SeenHowToPlay {
		t.app.startNewRound()
	} else {
		t.app.Screen = &HowToPlay{app: t.app}
	}
}

func (t *Title) update(in Input, elapsed time.Duration) {
	t.Attract.advance(elapsed)
	if t.Attract.Over() {
		t.refresh()
	}
	buttons := t.Buttons()
	t.handle(t.app, buttons, in, func() { t.focus = len(buttons) - 1 })
}
