package scene

import (
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/netplay"
	"saucerhunt/weapons"
)

// Online is a person playing on a server. It cannot pause.
type Online struct {
	Menu
	Game   netplay.Game
	Status netplay.Status
	// Match is nil on the target range, which has Range instead.
	Match *Match
	Range netplay.RangePicture
	// Rate is the traffic of the last second or so, in bytes a second.
	Rate netplay.Traffic

	lobby     *Lobby
	session   *netplay.Session
	sinceOver time.Duration
	counted   netplay.Traffic
	countedAt time.Duration
}

func newOnline(l *Lobby) (*Online, error) {
	o := &Online{lobby: l, Game: l.Game()}
	if o.Game.Hunt == nil {
		return o, nil
	}
	setup, err := setupOfGame(o.Game)
	o.Match = &Match{Setup: setup, ID: l.app.options.NextGame(), End: game.Tick(o.Game.Ticks)}
	return o, err
}

func setupOfGame(g netplay.Game) (Setup, error) {
	config := g.Hunt.Config
	config.Network, config.Netplay = g.Network, g.Netplay
	return NewSetup(config, g.Hunt.Knowledge)
}

// Name implements Screen.
func (o *Online) Name() string {
	switch o.Status.Phase {
	case netplay.Connecting:
		return "Connecting"
	case netplay.Countdown:
		return "Get ready"
	default:
		return "Playing"
	}
}

// Buttons implements Screen. Its two controls are not buttons, since Enter and Space must not press them.
func (*Online) Buttons() []Button { return nil }

// OverlayArea opens and closes the overlay, for a mouse or a finger. PauseArea leaves the game.
func OverlayArea() Rect { return Rect{Width - 142, 52, 130, 24} }

// Overlay reports whether it is open.
func (o *Online) Overlay() bool { return o.lobby.overlay && o.Game.Netplay.Overlay }

// Truth returns the saucer's true distance short of the ship, if the overlay has it.
func (o *Online) Truth() *weapons.Distance { return o.Match.picture.Truth }

func (o *Online) update(in Input, elapsed time.Duration) {
	app, before := o.lobby.app, o.Status
	if slices.Contains(in.Keys, Escape) || slices.Contains(in.Keys, PadStart) || slices.ContainsFunc(in.Taps, PauseArea().Holds) {
		o.session.Leave()
		app.showLobby()
		return
	}
	shots := slices.DeleteFunc(slices.Clone(in.Taps), OverlayArea().Holds)
	if o.Game.Netplay.Overlay && (len(shots) < len(in.Taps) || slices.Contains(in.Keys, Tab)) {
		o.lobby.overlay, in.Taps = !o.lobby.overlay, shots
	}
	o.session.Do(func(c *netplay.Client, now time.Duration) {
		c.Peek(o.lobby.overlay)
		// Presses come first: they answer the frame that the player last saw.
		if o.Match != nil {
			o.hunt(c.Hunt(), now, in)
		} else {
			o.shoot(c.Range(), now, in.Taps)
		}
		if o.Status = c.Status(now); now-o.countedAt >= time.Second {
			perSecond := func(bytes int) int { return int(time.Duration(bytes) * time.Second / (now - o.countedAt)) }
			o.Rate = netplay.Traffic{Down: perSecond(o.Status.Traffic.Down - o.counted.Down), Up: perSecond(o.Status.Traffic.Up - o.counted.Up)}
			o.counted, o.countedAt = o.Status.Traffic, now
		}
	})
	o.announce(before)
	if o.Status.Phase == netplay.Ended {
		if o.sinceOver += elapsed; o.sinceOver >= curtain || o.Status.Err != nil {
			o.finish()
		}
	}
}

func (o *Online) hunt(mirror *netplay.HuntMirror, now time.Duration, in Input) {
	m := o.Match
	m.trigger = func(id weapons.ID) bool { return mirror.Fire(now, id) }
	if o.Status.Phase == netplay.Playing {
		o.lobby.app.fire(m, in)
	}
	m.follow(mirror.Look(now))
	o.lobby.app.play(m.takeCues()...)
}

func (o *Online) shoot(mirror *netplay.RangeMirror, now time.Duration, taps []Point) {
	field := RangeField{o.Game.Range.Rules, RangeArea()}
	for _, tap := range taps {
		if field.Area().Holds(tap) && mirror.Shoot(now, o.Range, field.OnField(tap)) {
			o.lobby.app.play(Cue{Sound: PressSound})
		}
	}
	heard := len(o.Range.Marks)
	o.Range = mirror.Look(now)
	o.lobby.app.play(cuesOf(o.Range.Marks[heard:])...)
}

func (o *Online) announce(before netplay.Status) {
	beat := func(s netplay.Status) time.Duration { return s.Countdown / Beat }
	switch now := o.Status; {
	case now.Phase == netplay.Countdown && beat(now) != beat(before):
		o.lobby.app.play(Cue{Sound: CountSound})
	case now.Phase == netplay.Playing && before.Phase < netplay.Playing:
		o.lobby.app.play(Cue{Sound: GoSound})
	case now.Phase > netplay.Playing && before.Phase == netplay.Playing:
		o.lobby.app.play(Cue{Sound: EndSound})
	}
}

func (o *Online) finish() {
	l := o.lobby
	if o.Status.Err != nil {
		l.Trouble = o.Status.Err.Error()
	} else {
		o.session.Do(func(c *netplay.Client, _ time.Duration) {
			l.Played = append(l.Played, Played{o.Game, c.Score(), o.Status.RoundTrip})
		})
	}
	l.shown = 0
	l.app.showLobby()
}
