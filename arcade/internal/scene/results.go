package scene

import (
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
	"saucerhunt/game/pipeline"
	"saucerhunt/replay"
	"saucerhunt/weapons"
)

// Results is the screen after a finished round.
type Results struct {
	buttonMenu
	Setup
	Player, AI roundTally
	// NoLag and UnderOther are estimates: the points of the player's own timing
	// with no lag, and under the Other policy.
	NoLag, UnderOther weapons.Points
	Other             game.PolicyName
	// Early, Late and Beaten count the player's shots that did not hit.
	Early, Late, Beaten int
	Best                []profile.Score
	// Place is this round's index in Best, or -1.
	Place int
	// Shown is how long the screen has been up.
	Shown time.Duration

	app       *App
	panel     int // the panel that is shown, on a page with room for only one
	recording replay.Replay
}

// A roundTally holds one player's totals for a round.
type roundTally struct {
	Points     weapons.Points
	BestStreak int
	Contended  int
	Weapons    []WeaponTally
}

// A WeaponTally holds one weapon's totals for a round.
type WeaponTally struct {
	Shots, Hits int
	Points      weapons.Points
}

// Total sums all weapons.
func (t roundTally) Total() WeaponTally {
	total := WeaponTally{Points: t.Points}
	for _, weapon := range t.Weapons {
		total.Shots += weapon.Shots
		total.Hits += weapon.Hits
	}
	return total
}

func tallyOf(record *game.Record, weaponCount int) roundTally {
	tally := roundTally{Points: record.Points, BestStreak: record.BestStreak, Contended: record.Contended, Weapons: make([]WeaponTally, weaponCount)}
	for _, shot := range record.Shots {
		weapon := &tally.Weapons[shot.Weapon]
		if shot.Outcome.Counts() {
			weapon.Shots++
		}
		if shot.Outcome == game.Hit {
			weapon.Hits++
		}
		weapon.Points += shot.Points
	}
	return tally
}

func newResults(app *App, m *Match, recording replay.Replay) *Results {
	record := m.World.Record()
	other := app.withOtherPolicy(m.Config.Network)
	noLag := m.Setup
	noLag.Config.Network = game.NetworkConfig{Policy: m.Config.Network.Policy}
	noLag.Config.Pipeline = pipeline.DefaultConfig()
	r := &Results{
		Setup:      m.Setup,
		Player:     tallyOf(record, len(m.Weapons)),
		AI:         tallyOf(m.playWholeGame(m.ID, m.newAI()), len(m.Weapons)),
		NoLag:      noLag.resolved().playWholeGame(m.ID, &sameTiming{original: record}).Points,
		UnderOther: app.links.apply(m.withNetwork(other)).playWholeGame(m.ID, &sameTiming{original: record}).Points,
		Other:      other.Policy,
		Place:      -1,
		app:        app, recording: recording,
	}
	for i := range record.Shots {
		switch shot := &record.Shots[i]; {
		case shot.Outcome == game.Beaten:
			r.Beaten++
		case shot.Outcome == game.Miss && m.World.MissedBy(shot) < 0:
			r.Early++
		case shot.Outcome == game.Miss:
			r.Late++
		}
	}
	store := app.options.Store
	if record.Points > 0 {
		date := app.options.Now().Format(time.DateOnly)
		r.Place = store.AddScore(m.Config, profile.Score{Points: record.Points.Float(), Date: date, Seed: m.ID.Seed, Game: m.ID.Number})
	}
	r.Best = store.Scores(m.Config)
	return r
}

// Name implements Screen.
func (*Results) Name() string { return "Results" }

// A ResultsLayout has all three panels on a large page. A small page shows one at a time, and the other two are empty.
type ResultsLayout struct {
	Heading, Comparison, Weapons, Scores, Advice, Help Rect

	buttons  Rect
	onePanel bool
}

// Layout returns the screen's layout on the current page.
func (r *Results) Layout() ResultsLayout {
	page := r.app.Page
	room := page.content()
	l := ResultsLayout{onePanel: page.W < 820 || page.H < 480}
	switch {
	case !l.onePanel:
		l.Help, l.buttons = page.takeHelp(&room), room.TakeBottom(smallestButton, 4)
		l.Heading, l.Advice = room.TakeTop(72, 4), room.TakeBottom(20, 4)
		l.Weapons, l.Scores = room.TakeLeft(0.53*room.W, 8), room.TakeBottom(116, 6)
		l.Comparison = room
		return l
	case page.Portrait():
		l.Help, l.buttons = page.takeHelp(&room), room.TakeBottom(heightOfRows(4), 4)
		l.Heading, l.Advice = room.TakeTop(82, 4), room.TakeBottom(50, 4)
	default:
		l.Heading, l.Advice = room.TakeTop(56, 4), room.TakeBottom(36, 4)
		l.buttons = room.TakeRight(0.46*room.W, 8).Centred(page.W, heightOfRows(4))
	}
	switch r.panel {
	case 0:
		l.Comparison = room
	case 1:
		l.Weapons = room
	default:
		l.Scores = room
	}
	return l
}

// Buttons implements Screen.
func (r *Results) Buttons() []Button {
	a, layout := r.app, r.Layout()
	retry := func() { a.startRound(r.recording.Game) }
	buttons := []Button{
		{Label: "Play again", Hotkey: "P", Help: "Another round, with new saucers.", press: a.startNewRound},
		{Label: "Retry", Hotkey: "R", Help: "The same saucers again.", press: retry},
		a.tightButton(retry),
		a.policyButton(retry),
	}
	if layout.onePanel {
		names := []string{"Show the AI", "Show weapons", "Show the best"}
		next := (r.panel + 1) % len(names)
		buttons = append(buttons, Button{Label: names[next], Hotkey: "N", press: func() { r.panel = next }})
	}
	buttons = append(buttons, Button{Label: "Replay", Hotkey: "V", Help: "Watch this round again.", press: func() {
		a.Screen = newReplayViewer(a, r.Setup, r.recording, func() { a.Screen = r })
	}})
	if a.options.Files != nil {
		buttons = append(buttons, a.saveButton("Save replay", r.recording.Encode))
	}
	buttons = append(buttons, Button{Label: "Title", Hotkey: keyEscape, press: a.showTitle})
	if layout.onePanel {
		return inColumns(layout.buttons, 2, buttons)
	}
	return inRows(layout.buttons, len(buttons), buttons)
}

func (r *Results) update(in Input, elapsed time.Duration) {
	r.Shown += elapsed
	if r.Shown >= inputDelay {
		r.handle(r.app, r.Buttons(), in, r.app.showTitle)
	}
}
