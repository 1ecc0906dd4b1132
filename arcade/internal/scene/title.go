package scene

import (
	"slices"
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
	if namedClassic := a.options.OwnNetwork && a.options.Campaign == nil; namedClassic && !a.inLaboratory {
		t.focus = 1
	}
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

// Buttons implements Screen. The two games lead, and the rest is in the laboratory.
func (t *Title) Buttons() []Button {
	a, menu := t.app, t.Layout().Menu
	classic := Button{Label: "Classic game", Hotkey: "P", Help: "One saucer at a time, for 90 seconds, on a network of your choice.", press: t.start}
	if a.inLaboratory {
		classic.Area = menu.TakeTop(smallestButton, buttonGap)
		back := Button{Label: "Back", Hotkey: keyEscape, press: func() { t.showLaboratory(false) }}
		return append([]Button{classic}, inColumns(menu, 2, append(t.laboratory(), back))...)
	}
	invasion := Button{Label: "Invasion", Hotkey: "I", Help: "The campaign: defend your cities over twelve ever worse networks.", press: a.showStages}
	others := []Button{
		{Label: "Laboratory", Hotkey: "L", Help: "Watch the AI, compare policies, and play through a server.", press: func() { t.showLaboratory(true) }},
		{Label: "Classic rules", Hotkey: "H", Help: "Three things to know about the classic game.", press: func() { a.Screen = &HowToPlay{app: a} }},
		{Label: "Settings", Hotkey: "S", Help: "Network, sound, screen and keys.", press: a.showSettings},
	}
	if !a.options.NoQuit {
		others = append(others, Button{Label: "Quit", Hotkey: "Q", press: a.quit})
	}
	others = inRows(menu.TakeBottom(heightOfRows(2), 2*buttonGap), 2, others)
	invasion.Area = menu.TakeTop(0.55*menu.H, buttonGap)
	classic.Area = menu
	invasion.Leading, classic.Leading = true, true
	return append([]Button{invasion, classic}, others...)
}

func (t *Title) showLaboratory(shown bool) { t.app.inLaboratory, t.focus = shown, 0 }

func (t *Title) laboratory() []Button {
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
	return buttons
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
	// The laboratory's keys work from the first menu too.
	for _, button := range t.laboratory() {
		if slices.Contains(in.Keys, button.Hotkey) {
			activate(t.app, button, 1)
			return
		}
	}
	t.handle(t.app, buttons, in, func() {
		if t.app.inLaboratory {
			t.showLaboratory(false)
		} else {
			t.focus = len(buttons) - 1
		}
	})
}
