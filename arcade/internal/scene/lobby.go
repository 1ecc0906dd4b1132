package scene

import (
	"context"
	"slices"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay"
)

// A Server is a game server. Its fields are those of arcade.Server, which describes them.
type Server struct {
	Name, Place string
	Dial        netplay.Dialer
	Menu        netplay.Menu
	First       netplay.Choice
	LastLog     func() (encode func() ([]byte, error))
}

// A Lobby picks a game on a server, and lists those played so far.
type Lobby struct {
	buttonMenu
	Server Server
	Choice netplay.Choice
	Played []profile.Played
	// Failure says why the last game ended early, or is "".
	Failure string

	app   *App
	last  profile.Played // the last game since this program started
	shown time.Duration
}

func (a *App) showLobby() {
	if server := a.options.Server; a.lobby == nil {
		a.lobby = &Lobby{app: a, Server: server, Choice: server.First, Played: a.options.Store.Played(server.Place), shown: inputDelay}
	}
	a.Screen = a.lobby
}

// Name implements Screen.
func (*Lobby) Name() string { return "Lobby" }

// Game returns the chosen game.
func (l *Lobby) Game() netplay.Game {
	g, _ := l.Server.Menu.Resolve(l.Choice) // the buttons offer only valid choices
	return g
}

// RewindWarning returns a warning if the chosen round trip is longer than time warp can rewind, or "".
// It also uses the last game's measured round trip, which may have been longer than the chosen one.
func (l *Lobby) RewindWarning() string {
	g := l.Game()
	last := l.last
	if numeric.FromMillis(last.LatencyMS) == g.Latency() {
		return rewindWarning(g, numeric.FromMillis(last.RoundTripMS))
	}
	return rewindWarning(g, numeric.FromMillis(last.PathMS))
}

// Hint says how to play the chosen game. If the player can choose the compensation, it explains that instead.
func (l *Lobby) Hint() string {
	g := l.Game()
	if !l.Server.Menu.Open() {
		return networkGameOf(g).lobbyHint(l.app)
	}
	return map[game.Compensation]string{
		game.NoCompensation: "You see the past, and your shots arrive in the future. Aim a whole round trip ahead.",
		game.Prediction:     "The target is drawn where it should be when your shot arrives. That is right until it turns or changes speed.",
		game.TimeWarp:       "The server goes back to judge your shot by what you saw. Only the news of it comes late.",
		game.Both:           "The target is drawn where it should be now, and the server goes back for your shot's way there.",
	}[g.Netplay.Compensation]
}

// CompensationLabel returns a compensation's name as the screens write it.
func CompensationLabel(c game.Compensation) string {
	return map[game.Compensation]string{game.NoCompensation: "None", game.Prediction: "Prediction", game.TimeWarp: "Time warp", game.Both: "Both"}[c]
}

// A LobbyLayout places the lobby's parts. Help is empty on a short page.
type LobbyLayout struct{ Heading, Message, Played, Help, buttons Rect }

// Layout returns the screen's layout on the current page.
func (l *Lobby) Layout() LobbyLayout {
	var layout LobbyLayout
	page := l.app.Page
	room := page.content()
	height := heightOfRows(len(l.settings()) + 2)
	if short := page.Portrait() && page.H < 640; !short && !page.Short() {
		layout.Help = page.takeHelp(&room)
	}
	if page.Portrait() {
		layout.Heading, layout.buttons = room.TakeTop(54, 0), room.TakeTop(height, 6)
	} else {
		layout.buttons = room.TakeLeft(min(380, 0.49*room.W), margin).Centred(page.W, height)
		layout.Heading = room.TakeTop(54, 0)
	}
	layout.Message, layout.Played = room.TakeTop(58, 4), room
	return layout
}

// Buttons implements Screen.
func (l *Lobby) Buttons() []Button {
	area := l.Layout().buttons
	last := []Button{{Label: "Campaign and menu", Hotkey: keyEscape, press: l.app.showTitle}}
	if l.Server.LastLog != nil && l.Server.LastLog() != nil {
		last = slices.Insert(last, 0, l.app.saveButton("Save replay", l.Server.LastLog()))
	}
	last = inRows(area.TakeBottom(smallestButton, buttonGap), len(last), last)
	play := Button{Label: "Play", Hotkey: "P", press: l.start}
	return append(inRows(area, 1, append([]Button{play}, l.settings()...)), last...)
}

// settings returns a button for each thing that the server lets a player choose.
func (l *Lobby) settings() []Button {
	menu, choice := l.Server.Menu, &l.Choice
	var buttons []Button
	if menu.Open() && len(menu.Games) > 1 {
		buttons = append(buttons, Button{Label: "Game", Value: l.Game().Name(), adjust: func(step int) {
			choice.Game = lists.Around(choice.Game, step, len(menu.Games))
		}})
	}
	if menu.Open() {
		buttons = append(buttons,
			Button{Label: "Compensation", Value: CompensationLabel(choice.Compensation), Help: "How the game hides the latency.", adjust: func(step int) {
				choice.Compensation = nextChoice(choice.Compensation, choice.Compensation.Choices(), step)
			}},
			Button{
				Label: "Round trip", Value: FormatNumber(numeric.Millis(choice.Latency)) + " ms", Help: "The server adds whatever the real path lacks of this.",
				adjust: func(step int) { choice.Latency = steppedLatency(choice.Latency, menu.Default(0).Latency, step) },
			})
	}
	if l.Game().Netplay.Overlay {
		buttons = append(buttons, Button{
			Label: "Overlay", Value: onOrOff(l.app.overlay), Help: "The true position, the round trip and the clock. A game has a switch for it too.",
			adjust: func(int) { l.app.overlay = !l.app.overlay },
		})
	}
	return buttons
}

func onOrOff(on bool) string { return prose.Either(on, "On", "Off") }

// steppedLatency returns the next latency up or down, among some round figures and the one that the server offers.
func steppedLatency(now, offered time.Duration, step int) time.Duration {
	steps := []time.Duration{now, offered}
	for _, ms := range []float64{0, 50, 100, 150, 200, 300, 400, 600, 800, 1000} {
		steps = append(steps, numeric.FromMillis(ms))
	}
	steps = slices.Compact(slices.Sorted(slices.Values(steps)))
	return steps[min(max(slices.Index(steps, now)+step, 0), len(steps)-1)]
}

func (l *Lobby) start() {
	online := &Online{}
	online.leave = func() { l.returnFrom(online) }
	l.Failure = ""
	if err := l.app.joinGame(online, l.Server.Dial, l.Server.Menu, l.Choice); err != nil {
		l.Failure = err.Error()
	}
}

func (l *Lobby) returnFrom(o *Online) {
	switch {
	case o.Status.Phase != netplay.Ended:
		// The player left, so there is no result.
	case o.Status.Err != nil:
		l.Failure, l.shown = o.Status.Err.Error(), 0
		go l.fetchMenu(l.Server.Dial)
	default:
		o.session.Do(func(c *netplay.Client, _ time.Duration) { l.last = playedOf(o, c.Score()) })
		l.Played, l.shown = l.app.options.Store.AddPlayed(l.Server.Place, l.last), 0
	}
	l.app.showLobby()
}

func playedOf(o *Online, score targetrange.Score) profile.Played {
	return profile.Played{
		Game: o.Game.Name(), Compensation: o.Game.Netplay.Compensation, Hidden: !showsCondition(o.Game),
		LatencyMS: numeric.Millis(o.Game.Latency()), RoundTripMS: numeric.Millis(o.Status.RoundTrip), PathMS: numeric.Millis(o.Status.Path),
		Points: score.Points.Float(), Shots: score.Shots, Hits: score.Hits,
	}
}

// fetchMenu reloads the menu after a failure, since the server may have been restarted with other games.
func (l *Lobby) fetchMenu(dial netplay.Dialer) {
	menu, err := netplay.FetchMenu(context.Background(), dial)
	if err != nil {
		return // the lobby already shows a failure
	}
	l.app.runOnNextUpdate(func() {
		if menu.Digest() != l.Server.Menu.Digest() {
			l.Server.Menu, l.Choice, l.focus = menu, menu.Default(0), 0
			l.Failure = "the server has been restarted with other games. These are its new ones, so play again"
		}
	})
}

func (l *Lobby) update(in Input, elapsed time.Duration) {
	l.shown += elapsed
	if l.shown >= inputDelay {
		l.handle(l.app, l.Buttons(), in, l.app.showTitle)
	}
}

// OpenLobby is an Options.Open that shows the lobby of Options.Server.
func OpenLobby(a *App) error {
	a.showLobby()
	return nil
}
