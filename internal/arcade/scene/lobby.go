package scene

import (
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/millis"
	"saucerhunt/internal/prose"
	"saucerhunt/netplay"
)

// A Server is somewhere to play over a network, or in this process.
type Server struct {
	// Name labels its button, and Place says where it is.
	Name, Place string
	Dial        netplay.Dialer
	Menu        netplay.Menu
	// First is what its lobby starts with.
	First netplay.Choice
}

// A Lobby picks a game on a server, and lists those played so far.
type Lobby struct {
	Menu
	Server Server
	Choice netplay.Choice
	Played []Played
	// Trouble says why the last game ended early, or is "".
	Trouble string

	app   *App
	shown time.Duration
}

// Played is one finished game.
type Played struct {
	Game  netplay.Game
	Score targetrange.Score
	// RoundTrip and Path are the server's measurements, with and without what it adds.
	RoundTrip, Path time.Duration
}

func (a *App) showLobby() {
	if a.lobby == nil {
		a.lobby = &Lobby{app: a, Server: a.options.Server, Choice: a.options.Server.First, shown: deafTime}
	}
	a.Screen = a.lobby
}

// Name implements Screen.
func (*Lobby) Name() string { return "Lobby" }

// Game returns the one that is chosen.
func (l *Lobby) Game() netplay.Game {
	g, _ := l.Server.Menu.Resolve(l.Choice) // the buttons reach no other choice than the menu's
	return g
}

// RewindWarning says that the chosen game's round trip is past what time warp goes back, or is "".
// It goes by the last game too, which may have taken longer than was chosen.
func (l *Lobby) RewindWarning() string {
	g := l.Game()
	if len(l.Played) == 0 {
		return rewindWarning(g, 0)
	}
	last := l.Played[len(l.Played)-1]
	if last.Game.Latency() == g.Latency() {
		return rewindWarning(g, last.RoundTrip)
	}
	return rewindWarning(g, last.Path)
}

// CompensationLabel returns a compensation's name as the screens write it.
func CompensationLabel(c game.Compensation) string {
	return map[game.Compensation]string{game.NoCompensation: "None", game.Prediction: "Prediction", game.TimeWarp: "Time warp", game.Both: "Both"}[c]
}

// Buttons implements Screen.
func (l *Lobby) Buttons() []Button {
	menu, choice := l.Server.Menu, &l.Choice
	buttons := []Button{{Label: "Play", Hotkey: "P", press: l.start}}
	if menu.Open() && len(menu.Games) > 1 {
		buttons = append(buttons, Button{Label: "Game", Value: l.Game().Name(), adjust: func(step int) {
			choice.Game = lists.Around(choice.Game, step, len(menu.Games))
		}})
	}
	if menu.Open() {
		buttons = append(buttons,
			Button{Label: "Compensation", Value: CompensationLabel(choice.Compensation), Help: "How the game hides the latency.", adjust: func(step int) {
				choice.Compensation = nextChoice(choice.Compensation, step)
			}},
			Button{
				Label: "Round trip", Value: Number(millis.Of(choice.Latency)) + " ms", Help: "The server adds whatever the real path lacks of this.",
				adjust: func(step int) { choice.Latency = steppedLatency(choice.Latency, menu.Default(0).Latency, step) },
			})
	}
	if l.Game().Netplay.Overlay {
		buttons = append(buttons, Button{
			Label: "Overlay", Value: onOrOff(l.app.overlay), Help: "The true position, the round trip and the clock. Tab does this in a game.",
			adjust: func(int) { l.app.overlay = !l.app.overlay },
		})
	}
	buttons = append(buttons, Button{Label: "Title screen", Hotkey: Escape, press: l.app.showTitle})
	return arranged(Rect{24, 104, 380, 46*float64(len(buttons)) - 8}, 1, buttons...)
}

func onOrOff(on bool) string { return prose.Either(on, "On", "Off") }

// steppedLatency goes through some round figures, and the server's own.
func steppedLatency(now, offered time.Duration, step int) time.Duration {
	steps := []time.Duration{now, offered}
	for _, ms := range []float64{0, 50, 100, 150, 200, 300, 400, 600, 800, 1000} {
		steps = append(steps, millis.Duration(ms))
	}
	steps = slices.Compact(slices.Sorted(slices.Values(steps)))
	return steps[min(max(slices.Index(steps, now)+step, 0), len(steps)-1)]
}

func (l *Lobby) start() {
	online := &Online{}
	online.leave, l.Trouble = func() { l.returnFrom(online) }, ""
	if err := l.app.goOnline(online, l.Server.Dial, l.Server.Menu, l.Choice); err != nil {
		l.Trouble = err.Error()
	}
}

func (l *Lobby) returnFrom(o *Online) {
	switch {
	case o.Status.Phase != netplay.Ended:
	case o.Status.Err != nil:
		l.Trouble, l.shown = o.Status.Err.Error(), 0
	default:
		o.session.Do(func(c *netplay.Client, _ time.Duration) {
			l.Played, l.shown = append(l.Played, Played{o.Game, c.Score(), o.Status.RoundTrip, o.Status.Path}), 0
		})
	}
	l.app.showLobby()
}

func (l *Lobby) update(in Input, elapsed time.Duration) {
	if l.shown += elapsed; l.shown >= deafTime {
		l.handle(l.app, l.Buttons(), in, l.app.showTitle)
	}
}
