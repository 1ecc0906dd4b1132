package scene

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/game/pipeline"
	"saucerhunt/internal/arcade/profile"
	"saucerhunt/replay"
	"saucerhunt/weapons"
)

// Results follows a finished round.
type Results struct {
	Menu
	Setup
	Player, AI Tally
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
	recording replay.Replay
}

// A Tally is one player's round.
type Tally struct {
	Points     weapons.Points
	BestStreak int
	Contended  int
	Weapons    []WeaponTally
}

// A WeaponTally is one weapon's part of a round.
type WeaponTally struct {
	Shots, Hits int
	Points      weapons.Points
}

// Total sums all weapons.
func (t Tally) Total() WeaponTally {
	total := WeaponTally{Points: t.Points}
	for _, weapon := range t.Weapons {
		total.Shots, total.Hits = total.Shots+weapon.Shots, total.Hits+weapon.Hits
	}
	return total
}

func tallyOf(record *game.Record, weaponCount int) Tally {
	tally := Tally{Points: record.Points, BestStreak: record.BestStreak, Contended: record.Contended, Weapons: make([]WeaponTally, weaponCount)}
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
	record, network := m.World.Record(), m.Config.Network
	noLag, other := m.Setup, app.withOtherPolicy(network)
	noLag.Config.Network, noLag.Config.Pipeline = game.NetworkConfig{Policy: network.Policy}, pipeline.DefaultConfig()
	r := &Results{
		Setup:      m.Setup,
		Player:     tallyOf(record, len(m.Weapons)),
		AI:         tallyOf(m.playOut(m.ID, m.newAI()), len(m.Weapons)),
		NoLag:      noLag.resolved().playOut(m.ID, &sameTiming{original: record}).Points,
		UnderOther: app.tuned(m.on(other)).playOut(m.ID, &sameTiming{original: record}).Points,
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

// Buttons implements Screen.
func (r *Results) Buttons() []Button {
	a := r.app
	retry := func() { a.startRound(r.recording.Game) }
	return arranged(Rect{24, 468, Width - 48, 38}, 6,
		Button{Label: "Play again", Hotkey: "P", Help: "Another round, with new saucers.", press: a.startNewRound},
		Button{Label: "Retry", Hotkey: "R", Help: "The same saucers again.", press: retry},
		a.tightButton(retry),
		a.policyButton(retry),
		Button{Label: "Replay", Hotkey: "V", Help: "Watch this round again.", press: func() {
			a.Screen = newReplayViewer(a, r.Setup, r.recording, func() { a.Screen = r })
		}},
		Button{Label: "Title", Hotkey: Escape, press: a.showTitle},
	)
}

func (r *Results) update(in Input, elapsed time.Duration) {
	if r.Shown += elapsed; r.Shown >= deafTime {
		r.handle(r.app, r.Buttons(), in, r.app.showTitle)
	}
}
