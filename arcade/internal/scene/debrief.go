package scene

import (
	"fmt"
	"math"
	"slices"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game/invasion"
	"saucerhunt/internal/prose"
	"saucerhunt/replay"
	"saucerhunt/weapons"
)

// A Debrief is the screen after a stage or a wave.
type Debrief struct {
	buttonMenu
	Mission
	Battle *Battle
	// Stars is 0 for a stage that was not passed, and for a wave.
	Stars   int
	NewBest bool
	// Shown is how long the screen has been up.
	Shown time.Duration

	app       *App
	recording *replay.Invasion
	// tappedAt is when the player last went on tapping a card, since the battle and without a pause.
	tappedAt time.Duration
}

// newDebrief saves the player's progress.
func newDebrief(a *App, m Mission, battle *Battle, recording *replay.Invasion) *Debrief {
	d := &Debrief{Mission: m, Battle: battle, app: a, recording: recording}
	stage, points := battle.Config.Stage(), wholePoints(m.Earlier+recording.Points)
	switch {
	case m.Stage == 0:
		a.changeProgress(func(p *profile.Progress) {
			best := &p.Endless
			if m.Daily {
				best = &p.Daily
			}
			// A run that began yesterday does not displace today's.
			if d.NewBest = points > best.Points && (!m.Daily || m.Seed == best.Seed) || m.Daily && m.Seed > best.Seed; d.NewBest {
				*best = profile.RunBest{Seed: m.Seed, Waves: m.Wave, Points: points}
			}
		})
	case d.Passed():
		d.Stars = battle.World.Stars()
		a.changeProgress(func(p *profile.Progress) {
			best := p.Stages[stage.Name]
			d.NewBest = points > best.Points
			p.Stages[stage.Name] = profile.StageBest{Stars: max(best.Stars, d.Stars), Points: max(best.Points, points)}
		})
	}
	return d
}

// Name implements Screen.
func (*Debrief) Name() string { return "Debrief" }

// Passed reports whether a city stands, any boss has fallen, and the points are enough.
func (d *Debrief) Passed() bool { return d.Battle.World.Record().Passed }

// Verdict says how the battle ended.
func (b *Battle) Verdict() string {
	switch {
	case b.World.Record().Passed:
		return "CLEARED"
	case b.citiesAreLost():
		return "CITIES LOST"
	case b.World.Record().BossEscaped:
		return "THE BOSS ESCAPED"
	}
	return "TOO FEW POINTS"
}

// Summary gives the bonuses, and what the next star takes.
func (d *Debrief) Summary() string {
	record, stage := d.Battle.World.Record(), d.Battle.Config.Stage()
	text := fmt.Sprintf("Cities +%s · Few commands +%s", FormatPoints(record.CityBonus), FormatPoints(record.ThriftBonus))
	if record.CityBonus == 0 {
		text = d.Battle.advice()
	}
	switch {
	case d.Stage == 0:
		return text + " · Run so far " + FormatPoints(d.Earlier+d.recording.Points)
	case !d.Passed() && record.CityBonus > 0:
		return text + " · Pass at " + FormatNumber(stage.OneStar)
	case d.Stars == 1 && stage.TwoStars > 0:
		return text + " · Next star at " + FormatNumber(stage.TwoStars)
	case d.Stars == 2 && stage.ThreeStars > 0:
		return text + " · Next star at " + FormatNumber(stage.ThreeStars)
	}
	return text
}

// advice is for a battle that has lost its cities, or its boss.
func (b *Battle) advice() string {
	saucers := b.World.Record().Saucers
	boss := slices.IndexFunc(saucers, func(s invasion.Saucer) bool { return s.Kind == invasion.Boss })
	if b.citiesAreLost() || boss < 0 {
		return "Shield a city as the ring around it closes"
	}
	left := max(1, 100*saucers[boss].Hull/saucers[boss].FullHull)
	return fmt.Sprintf("The boss kept %d%% of its hull. Hit it with %s", left, b.Config.Weapons[SuitedWeapon(b.Config, invasion.Boss)].Name)
}

func (b *Battle) citiesAreLost() bool { return b.World.View().Lives == [invasion.Cities]int{} }

// WorstMoment says when lag cost most, and how.
func (d *Debrief) WorstMoment() string {
	worst := d.Battle.Cost.Worst
	if d.Battle.Cost.Total == 0 {
		return "No shot or shield of yours failed for lag."
	}
	seconds := int(invasion.TimeOf(worst.Tick).Seconds())
	what := d.Battle.DescribeLag(worst)
	if worst.Saucer < 0 {
		what += ", and a city was hit"
	}
	return fmt.Sprintf("Worst, %d seconds in: your %s. That cost %s.", seconds, what, FormatPoints(worst.Points))
}

// DescribeLag says what the network did to a command, as in "shield waited 300 ms in the queue".
func (b *Battle) DescribeLag(event invasion.Event) string {
	c := &b.World.Record().Commands[event.Command]
	name := b.World.View().Rules.ActionNames()[c.Action]
	wait := c.Wait
	if c.State == invasion.Queued {
		wait = b.Clock - invasion.TimeOf(c.Pressed)
	}
	switch event.Cause {
	case invasion.Queueing:
		return fmt.Sprintf("%s waited %d ms in the queue", name, wait.Milliseconds())
	case invasion.LateMove:
		return name + " left before your move arrived"
	case invasion.Loss:
		return name + " was lost on the way"
	default:
		return name + " took too long to cross the network"
	}
}

// A DebriefLayout places the screen's parts.
type DebriefLayout struct {
	Heading, Summary, Lag, Help Rect

	buttons Rect
	columns int
}

// Layout returns the screen's layout on the current page.
func (d *Debrief) Layout() DebriefLayout {
	page := d.app.Page
	room := page.content().Centred(880, 640)
	var l DebriefLayout
	switch {
	case page.Portrait():
		l.Help, l.buttons, l.columns = page.takeHelp(&room), room.TakeBottom(heightOfRows(3), 6), 2
		l.Heading, l.Summary = room.TakeTop(84, 0), room.TakeTop(36, 4)
	case page.Short():
		l.buttons = room.TakeBottom(smallestButton, 4)
		l.Heading, l.Summary = room.TakeTop(56, 0), room.TakeTop(20, 4)
	default:
		l.Help, l.buttons = page.takeHelp(&room), room.TakeBottom(smallestButton, 10)
		l.Heading, l.Summary = room.TakeTop(110, 0), room.TakeTop(26, 10)
	}
	l.Lag = room
	return l
}

// Buttons implements Screen.
func (d *Debrief) Buttons() []Button {
	a, layout := d.app, d.Layout()
	var buttons []Button
	next := d.Mission
	switch {
	case !d.Passed():
	case d.Stage == 0:
		next.Wave, next.Earlier = d.Wave+1, d.Earlier+d.recording.Points
		buttons = append(buttons, Button{Label: "Next wave", Hotkey: "N", press: func() { a.brief(next) }})
	case d.Stage < len(a.campaign.Config.Stages):
		next.Stage++
		buttons = append(buttons, Button{Label: "Next stage", Hotkey: "N", press: func() { a.brief(next) }})
	default:
		buttons = append(buttons, Button{Label: "Endless", Hotkey: "N", Help: "You have won the campaign. The saucers have not heard.", press: a.briefEndless})
	}
	if d.Stage > 0 || !d.Passed() {
		// A run starts again from its first wave, which like any wave has a slot.
		help := prose.Either(d.Battle.Config.Stage().Slots > 0, "You can choose other upgrades.", "")
		buttons = append(buttons, Button{Label: "Try again", Hotkey: "R", Help: help, press: func() { a.brief(d.afresh()) }})
	}
	if d.Battle.Cost.Total > 0 {
		buttons = append(buttons, Button{Label: "Worst moment", Hotkey: "M", Help: "Watch it, at half speed.", press: func() { d.watch(true) }})
	}
	buttons = append(buttons, Button{Label: "Replay", Hotkey: "V", Help: "Watch the whole stage again.", press: func() { d.watch(false) }})
	if a.options.Files != nil {
		buttons = append(buttons, a.saveButton("Save replay", d.recording.Encode))
	}
	buttons = append(buttons, Button{Label: "Stages", Hotkey: keyEscape, press: a.showStages})
	if layout.columns == 0 {
		layout.columns = len(buttons)
	}
	return inRows(layout.buttons, layout.columns, buttons)
}

func (d *Debrief) watch(worst bool) {
	const before = 1200 * time.Millisecond
	v, err := d.app.showInvasion(d.recording, func() { d.app.Screen = d })
	switch {
	case err != nil:
		d.app.Warn(err.Error())
	case worst:
		v.seek(invasion.TimeOf(d.Battle.World.Record().Commands[d.Battle.Cost.Worst.Command].Pressed) - before)
		v.Caption, v.speed = "Your "+d.Battle.DescribeLag(d.Battle.Cost.Worst)+".", slices.Index(speeds(), 0.5)
		v.stopAt = invasion.TimeOf(d.Battle.Cost.Worst.Tick) + before/4
	}
}

func (d *Debrief) update(in Input, elapsed time.Duration) {
	// A player who is still firing and shielding must not press a button by that.
	in.Keys = slices.DeleteFunc(slices.Clone(in.Keys), func(key Key) bool { return key == keySpace })
	const longest = 3 * time.Second
	d.Shown += elapsed
	switch {
	case d.Shown >= min(max(2*inputDelay, d.tappedAt+inputDelay), longest):
		d.handle(d.app, d.Buttons(), in, d.app.showStages)
	case slices.ContainsFunc(in.Taps, d.onACard):
		d.tappedAt = d.Shown
	}
}

// onACard reports whether a point is where a card was during the battle.
func (d *Debrief) onACard(p Point) bool {
	return slices.ContainsFunc(d.app.Page.Invasion(len(d.Battle.Config.Weapons)+1, 0).Cards, func(card Rect) bool { return card.Contains(p) })
}

// wholePoints rounds a score of Invasion down, as its screens show it.
func wholePoints(points weapons.Points) float64 { return math.Floor(points.Float()) }

// FormatPoints formats such a score.
func FormatPoints(points weapons.Points) string { return FormatNumber(wholePoints(points)) }
