package arcade

import (
	"math"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/weapons"
)

// A sky draws Invasion's field.
type sky struct {
	painter
	battle *scene.Battle
	rules  *invasion.Rules
	view   *invasion.View
	record *invasion.Record
	clock  time.Duration
	area   rect
	// origin is the left end of row 0. cell and row are lengths on the page.
	origin    point
	cell, row float64
}

// The ship flies a little above the cities.
const shipRow = 5

func (p painter) skyOf(battle *scene.Battle, area rect) sky {
	view := battle.World.View()
	s := sky{
		painter: p, battle: battle, rules: view.Rules, view: view, record: battle.World.Record(), clock: battle.Clock,
		area: area, origin: area.At(0, 1).Plus(0, -2), cell: area.W / invasion.Width.Cells(), row: (area.H - 4) / invasion.Rows,
	}
	s.origin = s.origin.Plus(s.shake())
	return s
}

func (s sky) at(cells, row float64) point { return s.origin.Plus(cells*s.cell, -row*s.row) }

func (s sky) since(tick game.Tick) time.Duration { return s.clock - invasion.TimeOf(tick) }

// unit is the size of things that no rule measures, which stay legible on a narrow page.
func (s sky) unit() float64 { return max(7, min(s.cell, 1.25*s.row)) }

// recentCommands returns those that may still have something to show.
func (s sky) recentCommands() []invasion.Command {
	const longest = 8 * time.Second
	first := len(s.record.Commands)
	for first > 1 && s.since(s.record.Commands[first-1].Pressed) < longest {
		first--
	}
	return s.record.Commands[first:]
}

func (s sky) draw() {
	for city, lives := range s.view.Lives {
		s.city(s.at(invasion.CityX(city).Cells(), 0), s.unit(), city, lives, s.clock)
	}
	s.Clip(s.area, s.saucers)
	for i := range s.view.Bombs {
		s.bomb(&s.view.Bombs[i])
	}
	commands := s.recentCommands()
	for i := range commands {
		switch c := &commands[i]; {
		case c.Action == s.rules.Shield():
			s.shield(c)
		case c.Action < s.rules.Shield() && c.State == invasion.Active:
			s.bullet(c)
		}
	}
	s.ships()
	s.effects()
}

func (s sky) saucers() {
	dive := invasion.TimeOf(invasion.DiveTicks)
	for i := range s.record.Saucers {
		saucer := &s.record.Saucers[i]
		early, late := -s.since(saucer.Enters), s.since(saucer.Leaves)
		if early > dive {
			return
		}
		if saucer.Hull == 0 || late > dive {
			continue
		}
		away := float64(max(early, late, 0)) / float64(dive)
		x, _ := saucer.At(s.clock)
		at := s.at(x.Cells(), float64(saucer.Row)+away*away*(invasion.Rows+4-float64(saucer.Row)))
		radius := max(8, saucer.Kind.Build().Radius.Cells()*s.cell)
		// On a short page, a boss may be taller than the rows above it.
		at.Y += max(0, s.area.Y+0.8*radius-s.at(0, float64(saucer.Row)).Y) * (1 - away)
		if saucer.Enraged() {
			s.Glow(at, 1.5*radius, alarm.Additive(0.45), paint.Color{})
		}
		if saucer.Kind == invasion.Boss {
			s.boss(s.rules.Stage, at, radius, s.clock, 1-0.7*away)
		} else {
			s.invader(saucer.Kind, at, radius, s.clock, 1-0.7*away)
		}
		if t, struck := progress(s.since(saucer.HitAt), 160*time.Millisecond); struck && saucer.HitAt > 0 && !s.reducedFlashing() {
			s.Polygon(paint.Ellipse(at, radius, radius/2), white.Alpha(0.8*(1-t)))
		}
		if saucer.Hull < saucer.FullHull || saucer.Kind == invasion.Boss {
			s.bar(box(at.X-0.8*radius, at.Y+0.5*radius+2, 1.6*radius, 3), float64(saucer.Hull)/float64(saucer.FullHull), alarm)
		}
	}
}

func (s sky) domeSize() (rx, ry float64) { return 4.6 * s.unit(), 3.7 * s.unit() }

func (s sky) bomb(b *invasion.Bomb) {
	_, dome := s.domeSize()
	t, _ := progress(s.since(b.Dropped), invasion.TimeOf(b.Lands-b.Dropped))
	from, to := s.at(b.X.Cells(), float64(b.Row)), s.at(invasion.CityX(b.City).Cells(), 0).Plus(0, -dome)
	along := func(t float64) point { return pt(lerp(from.X, to.X, easeOut(t)), lerp(from.Y, to.Y, t)) }
	s.Line(along(t), along(max(0, t-0.12)), 3, alarm.Additive(0.8), paint.Color{})
	s.Glow(along(t), 1.6*s.unit(), alarm.Additive(0.6), paint.Color{})
	s.Polygon(paint.Circle(along(t), 0.45*s.unit()), white.Color())
}

// shield draws one that is up as a dome, and one that is on its way as an outline.
func (s sky) shield(c *invasion.Command) {
	at := s.at(invasion.CityX(c.City).Cells(), 0)
	rx, ry := s.domeSize()
	switch c.State {
	case invasion.Active:
		t, _ := progress(s.since(c.Arrived), invasion.TimeOf(invasion.ShieldTicks))
		size := easeOut(min(1, 0.5+6*t))
		dome := paint.Arc(at, size*rx, size*ry, -0.25, 0.25)
		s.Polygon(dome, mint.Alpha(0.3*(1-t/2)))
		s.Path(dome, 3, mint.Alpha(1-t*t))
	case invasion.Queued, invasion.Sent:
		const dashes = 7
		hue := mint
		if s.tooLate(c) {
			hue = alarm
		}
		for i := range dashes {
			from := -0.25 + 0.5*float64(i)/dashes
			s.Path(paint.Arc(at, rx, ry, from+0.01, from+0.05), 2, hue.Alpha(0.9))
		}
		if waited := s.since(c.Pressed); c.State == invasion.Queued && waited > 60*time.Millisecond {
			s.tag("shield in the queue", at.Plus(0, -ry-4.5*s.unit()), s.area, displayStyle(12, hue.Color(), paint.Centre))
		}
	default:
	}
}

// tooLate reports whether a command that waits is past its deadline.
func (s sky) tooLate(c *invasion.Command) bool {
	return c.State == invasion.Queued && c.Target >= 0 && s.view.Now+s.rules.Latency > c.Pressed+c.Slack+1
}

func (s sky) bullet(c *invasion.Command) {
	id, weapon := weapons.ID(c.Action), &s.rules.Weapons[c.Action]
	height := weapon.Speed.Over(s.since(c.Arrived - 1)).Cells()
	// It leaves the ship, and swings over to its line.
	along := func(height float64) point {
		swung := easeOut(min(1, max(0, (height-shipRow)/8)))
		return s.at(lerp(c.From.Cells(), c.X.Cells(), swung), min(max(height, shipRow), invasion.Rows))
	}
	s.Line(along(height), along(height-7), 0.5*s.unit(), hueOf(id).Additive(0.9), paint.Color{})
	s.glyph(id, along(height), 0.6*s.unit(), 1)
}

// ships draws the ghost, which follows the player at once, and the ship, which follows the moves that have arrived.
func (s sky) ships() {
	size := 2.3 * s.unit()
	ship, ghost := s.at(s.battle.Ship, shipRow).Plus(0, -size), s.at(s.battle.Ghost(), shipRow).Plus(0, -size)
	s.ship(ship, size, 0, s.clock)
	hue := ice
	if math.Abs(s.battle.Ship-s.battle.Ghost()) > invasion.Swivel.Cells() {
		hue = amber
		s.Line(ship.Plus(0, 0.7*size), ghost.Plus(0, 0.7*size), 2, hue.Alpha(0.1), hue.Alpha(0.8))
	}
	at := func(x, y float64) point { return ghost.Plus(x*size, y*size) }
	s.Outline([]point{at(0, -0.1), at(0.3, 0.5), at(0.9, 0.85), at(0.9, 1.15), at(-0.9, 1.15), at(-0.9, 0.85), at(-0.3, 0.5)}, 1.5, hue.Alpha(0.9))
	s.Line(ghost, pt(ghost.X, s.area.Y), 1.5, hue.Alpha(0.5), hue.Alpha(0.15))
}

// guides draws, for a person, where to stand for each saucer and when to shield. Both allow for the usual delay.
func (s sky) guides() {
	saucers := s.view.Saucers
	for i := 0; i < len(saucers); i++ {
		seen, members := saucers[i], 1
		// A swarm has one mark, at its middle.
		for ; seen.Kind == invasion.Drone && i+1 < len(saucers) && saucers[i+1].Kind == seen.Kind && saucers[i+1].Enters == seen.Enters; i++ {
			seen.X, seen.Row, members = seen.X+saucers[i+1].X, seen.Row+saucers[i+1].Row, members+1
		}
		seen.X, seen.Row = seen.X/weapons.Distance(members), seen.Row/members
		s.leadMark(&seen)
	}
	for i := range s.view.Bombs {
		s.shieldRing(&s.view.Bombs[i])
	}
}

func (s sky) leadMark(seen *invasion.Sighting) {
	id := scene.SuitedWeapon(s.battle.Config, seen.Kind)
	weapon := &s.rules.Weapons[id]
	lands := s.view.Now + s.view.Delay[id] + weapon.Climb(seen.Row)
	if lands < seen.Enters || lands >= seen.Leaves {
		return
	}
	behind := seen.Speed.Cells() * float64(s.since(s.view.Now-1)) / float64(invasion.TickLength)
	x := s.view.XAt(seen, lands)
	at, opacity := s.at(x.Cells()+behind, float64(seen.Row)), 0.35
	if s.view.Now >= s.view.LoadedAt[id] {
		opacity = 0.85
	}
	s.Line(s.at(seen.X.Cells(), float64(seen.Row)), at, 1, paint.Color{}, hueOf(id).Alpha(opacity/2))
	s.Outline(glyphOf(id, at, 0.6*s.unit()), 1.5, hueOf(id).Alpha(opacity))
	if weapon.Hits(x-s.view.Ghost, seen.Kind.Build().Radius) && s.view.Now >= s.view.LoadedAt[id] {
		s.glyph(id, at, 0.6*s.unit(), 1)
		s.Outline(paint.Circle(at, 1.3*s.unit()), 2, hueOf(id).Color())
	}
}

// spare returns how many ticks before a bomb a shield would rise, if it were pressed now.
func (s sky) spare(b *invasion.Bomb) game.Tick {
	return b.Lands - s.view.Now - s.view.Delay[s.rules.Shield()]
}

func (s sky) shieldWouldStop(b *invasion.Bomb) bool {
	return !b.Shielded && s.view.Lives[b.City] > 0 && s.spare(b) >= 0 && s.spare(b) < invasion.ShieldTicks
}

// shieldRing closes on a city, and meets its dome at the last moment to press.
func (s sky) shieldRing(b *invasion.Bomb) {
	const warning = 2 * invasion.ShieldTicks
	spare := s.spare(b)
	if b.Shielded || s.view.Lives[b.City] == 0 || spare < 0 || spare > warning {
		return
	}
	at, hue := s.at(invasion.CityX(b.City).Cells(), 0), alarm
	switch {
	case spare <= invasion.LateTicks:
		hue = gold
	case s.shieldWouldStop(b):
		hue = mint
	}
	rx, ry := s.domeSize()
	size := 1 + 1.4*float64(spare)/float64(warning)
	s.Path(paint.Arc(at, rx, ry, -0.25, 0.25), 1, hue.Alpha(0.5))
	s.Path(paint.Arc(at, size*rx, size*ry, -0.25, 0.25), 2.5, hue.Alpha(1.3-float64(spare)/float64(warning)))
	if s.shieldWouldStop(b) && s.view.Charges > 0 {
		s.tag("SHIELD "+s.app.ShieldPrompt(), at.Plus(0, -ry-4.5*s.unit()), s.area, displayStyle(14, hue.Color(), paint.Centre))
	}
}
