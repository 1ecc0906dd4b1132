package scene

import (
	"math"
	"slices"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/replay"
	"saucerhunt/weapons"
)

// A Defence is a person playing Invasion, from the countdown to the last tick.
type Defence struct {
	Pausing
	Mission
	Battle *Battle

	controls controls
	// beats counts those of the music so far.
	beats      int
	musicClock time.Duration
	sinceOver  time.Duration
	debrief    *Debrief // nil until it is over
	recorded   bool
}

func (a *App) startDefence(m Mission, config campaign.Config) {
	g, err := campaign.New(config)
	if err != nil {
		a.Warn("This stage cannot be played: " + err.Error())
		return
	}
	id := game.ID{Seed: m.Seed, Number: m.Wave}
	if m.Stage > 0 {
		id = a.options.NextGame()
	}
	d := &Defence{Pausing: a.startCountdown(), Mission: m, controls: controls{app: a}}
	d.Battle = newBattle(config, id, g.NewWorld(id), d.controls.take)
	d.controls.view = d.Battle.World.View()
	d.controls.next.Aim = d.controls.view.Ghost
	a.Screen = d
}

// Buttons implements Screen. There are some only while the game is paused.
func (d *Defence) Buttons() []Button {
	a := d.app
	music := Button{Label: "Music", Value: onOrOff(!a.Settings.NoMusic), adjust: func(int) {
		a.changeSettings(func(s *profile.Settings) { s.NoMusic = !s.NoMusic })
	}}
	return d.pauseButtons("stage", func() { d.record() }, func() { a.brief(d.afresh()) }, a.showStages, music)
}

// Standing says how many more points would pass a stage, if its cities stay as they are. It is "" if there is no pass mark.
func (d *Defence) Standing() string {
	view, mark := d.Battle.World.View(), weapons.PointsOf(d.Battle.Config.Stage().OneStar)
	if mark == 0 || d.Battle.Over() {
		return ""
	}
	short := mark - view.Points - view.CityBonus()
	if short <= 0 {
		return "MARK MET"
	}
	return "NEED " + FormatNumber(math.Ceil(short.Float()))
}

// afresh returns the stage again, or the first wave of the run.
func (m Mission) afresh() Mission {
	m.Wave, m.Earlier = min(m.Wave, 1), 0
	return m
}

func (d *Defence) windowClosing() { d.record() }

func (d *Defence) update(in Input, elapsed time.Duration) {
	a, battle := d.app, d.Battle
	switch {
	case battle.Over():
		battle.advance(elapsed)
		if d.sinceOver += elapsed; d.sinceOver >= resultsDelay {
			a.Screen = d.debrief
		}
	case d.waits(in, elapsed, d.Buttons):
	default:
		d.controls.read(in)
		d.advance(elapsed)
	}
}

func (d *Defence) press(in Input, after time.Duration) bool {
	if !d.running() || d.Battle.Over() {
		return false
	}
	d.advance(after)
	d.controls.read(in)
	return true
}

func (d *Defence) advance(by time.Duration) {
	a, battle := d.app, d.Battle
	a.playSounds(battle.advanceWithFreezes(by)...)
	d.playMusic()
	d.musicClock += by
	if battle.Over() {
		a.playSounds(Cue{Sound: EndSound})
		d.debrief = newDebrief(a, d.Mission, battle, d.record())
	}
}

// playMusic starts each beat when it is due. It keeps its own time, so that a freeze does not trip it.
func (d *Defence) playMusic() {
	if d.musicClock < time.Duration(d.beats)*MusicBeat {
		return
	}
	cue := Cue{MusicSound, d.beats % MusicBeats}
	if slices.ContainsFunc(d.controls.view.Saucers, func(s invasion.Sighting) bool { return s.Kind == invasion.Boss }) {
		cue.Level += MusicBeats
	}
	if d.beats++; !d.app.Settings.NoMusic {
		d.app.playSounds(cue)
	}
}

// record returns the replay so far. The first call also saves it.
func (d *Defence) record() *replay.Invasion {
	recording := replay.OfInvasion(d.Battle.Config, d.Battle.ID, d.Battle.World)
	if !d.recorded && recording.Ticks > 0 {
		d.app.saveReplay(recording)
	}
	d.recorded = true
	return recording
}

// An InvasionLayout places the parts of a game of Invasion.
type InvasionLayout struct {
	Field, Uplink Rect
	// Cards has each weapon's, and then the shield's.
	Cards []Rect
}

// Invasion returns the layout for so many cards, which may be 0. It leaves the height below free at the bottom.
// A short page has them at its side, under one thumb, while the other steers.
func (p Page) Invasion(cards int, below float64) InvasionLayout {
	room := p.Area()
	room.TakeTop(HUDHeight, 0)
	room.TakeBottom(below, 4)
	var l InvasionLayout
	var area Rect
	columns, rows := cards, 1
	switch {
	case cards == 0:
	case p.Portrait():
		area = room.TakeBottom(max(64, room.H/8), 4).Inset(4, 0)
	case p.Short():
		area, columns, rows = room.TakeRight(96, 0).Inset(4, 2), 1, cards
	default:
		area = room.TakeBottom(smallestButton, 4).Centred(190*float64(cards), smallestButton)
	}
	for i := range cards {
		l.Cards = append(l.Cards, area.Cell(i, columns, rows, buttonGap))
	}
	l.Uplink = room.TakeBottom(48, 2).Inset(4, 0)
	l.Field = room.TakeBottom(min(room.H, 1.3*room.W), 0)
	return l
}
