package scene

import (
	"context"
	"slices"
	"time"

	"saucerhunt/labs/netplay"
)

// Online is the part of a network game's screen that all games share. A network game cannot pause.
type Online struct {
	buttonMenu
	Game   netplay.Game
	Status netplay.Status
	// Rate is the traffic of the last second or so, in bytes a second.
	Rate netplay.Traffic
	// Trial is nil unless the game is part of a study.
	Trial *Trial

	app    *App
	screen onlineScreen // the screen that embeds this Online
	// leave is called once, when the game is over or the player has left it.
	leave     func()
	session   *netplay.Session
	sinceOver time.Duration
	counted   netplay.Traffic
	countedAt time.Duration
}

// joinGame joins a game and shows it.
func (a *App) joinGame(o *Online, dial netplay.Dialer, menu netplay.Menu, choice netplay.Choice) (err error) {
	if o.Game, err = menu.Resolve(choice); err != nil {
		return err
	}
	o.app = a
	if o.screen, err = networkGameOf(o.Game).online(o); err != nil {
		return err
	}
	if o.session, err = netplay.Start(context.Background(), dial, menu, choice); err != nil {
		return err
	}
	a.session = o.session
	a.Screen = o.screen
	o.update(Input{}, 0)
	return nil
}

// Name implements Screen.
func (o *Online) Name() string {
	if prompt := o.Prompt(); prompt != "" {
		return prompt
	}
	switch o.Status.Phase {
	case netplay.Connecting:
		return "Connecting"
	case netplay.Countdown:
		return "Get ready"
	default:
		return "Playing"
	}
}

// Buttons implements Screen. The leave and overlay controls are not buttons, since Enter and Space must not press them.
func (*Online) Buttons() []Button { return nil }

// OverlayKey opens and closes the overlay. So does Tab, where no browser needs it.
const OverlayKey Key = "O"

// Overlay reports whether the overlay is open.
func (o *Online) Overlay() bool { return o.app.overlay && o.Game.Netplay.Overlay }

// RewindWarning returns a warning if the round trip is longer than time warp can rewind, or "". A trial never shows it.
func (o *Online) RewindWarning() string {
	if o.Trial != nil {
		return ""
	}
	return rewindWarning(o.Game, o.Status.RoundTrip)
}

// showsCondition reports whether a server lets its players know their compensation and round trip.
func showsCondition(g netplay.Game) bool { return g.Netplay.Overlay || g.Netplay.PlayersChoose }

func rewindWarning(g netplay.Game, measured time.Duration) string {
	if g.CappedAt(measured) && !showsCondition(g) {
		return "Your round trip is longer than this server can make up for. A good shot may miss."
	}
	return g.RewindWarning(measured)
}

func (o *Online) press(in Input, _ time.Duration) bool {
	if o.Status.Phase != netplay.Playing {
		return false
	}
	o.session.Do(func(c *netplay.Client, now time.Duration) { o.screen.shoot(c, now, in) })
	return true
}

func (o *Online) update(in Input, elapsed time.Duration) {
	before := o.Status
	leaves := slices.Contains(in.Keys, keyEscape) || slices.Contains(in.Keys, PadStart) || slices.ContainsFunc(in.Taps, o.app.Page.CornerButton().Contains)
	// A game that has been played waits for its last verdicts, which are a round trip away.
	if leaves && before.Phase != netplay.Judging {
		o.session.Leave()
		o.leave()
		return
	}
	if o.Game.Netplay.Overlay {
		in = o.switchOverlay(in)
	}
	o.session.Do(func(c *netplay.Client, now time.Duration) {
		c.Peek(o.app.overlay)
		o.startOnClick(c, now, in)
		o.screen.shoot(c, now, in)
		o.screen.look(c, now)
		o.Status = c.Status(now)
		o.measureRate(now)
	})
	o.playPhaseSounds(before)
	if o.Trial != nil {
		o.Trial.countFrame(before, o.Status, o.Game.Length())
	}
	if o.Status.Phase == netplay.Ended {
		o.sinceOver += elapsed
		if o.sinceOver >= resultsDelay || o.Status.Err != nil {
			o.leave()
		}
	}
}

// switchOverlay acts on the presses that are for the overlay, and returns the rest.
func (o *Online) switchOverlay(in Input) Input {
	shots := slices.DeleteFunc(slices.Clone(in.Taps), o.app.Page.OverlaySwitch().Contains)
	byKey := slices.Contains(in.Keys, keyTab) || (slices.Contains(in.Keys, OverlayKey) && !o.app.isBound(OverlayKey))
	byTap := len(shots) < len(in.Taps)
	if byKey || byTap {
		o.app.overlay = !o.app.overlay
	}
	in.Taps = shots
	return in
}

// measureRate updates Rate about once a second.
func (o *Online) measureRate(now time.Duration) {
	interval := now - o.countedAt
	if interval < time.Second {
		return
	}
	perSecond := func(bytes int) int { return int(time.Duration(bytes) * time.Second / interval) }
	total := o.Status.Traffic
	o.Rate = netplay.Traffic{Down: perSecond(total.Down - o.counted.Down), Up: perSecond(total.Up - o.counted.Up)}
	o.counted = total
	o.countedAt = now
}

// playPhaseSounds plays the sounds of the countdown, the start and the end.
func (o *Online) playPhaseSounds(before netplay.Status) {
	beat := func(s netplay.Status) time.Duration { return s.Countdown / CountdownStep }
	switch now := o.Status; {
	case now.Phase == netplay.Countdown && beat(now) != beat(before):
		o.app.playSounds(Cue{Sound: CountSound})
	case now.Phase == netplay.Playing && before.Phase < netplay.Playing:
		o.app.playSounds(Cue{Sound: GoSound})
	case now.Phase > netplay.Playing && before.Phase == netplay.Playing:
		o.app.playSounds(Cue{Sound: EndSound})
	}
}
