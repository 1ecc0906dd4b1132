package arcade

import (
	"fmt"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/game/invasion"
	"saucerhunt/weapons"
)

const chipWidth = 28

// lineup draws the uplink: what waits at the left, the gate in the middle, and what is on its way to the server at the right.
func (s sky) lineup(area rect) {
	link := s.battle.World.Link()
	s.panel(area, steel.Color())
	room := area.Inset(8, 3)
	labels := room.TakeTop(13, 1)
	wire := room.TakeRight(0.36*room.W, 14)
	gate := pt(wire.X-7, room.At(0, 0.5).Y)

	state, hue := "QUEUE", muted
	const blink, warning = 50 * time.Millisecond, 900 * time.Millisecond
	switch {
	case link.Opens(s.clock) > s.clock+blink:
		state, hue = "TUNNEL: NOTHING LEAVES", alarm
		s.Fill(s.area, night.Alpha(0.3))
	case link.Opens(s.clock+warning) > s.clock+warning+blink || link.Opens(s.clock+warning/2) > s.clock+warning/2+blink:
		state, hue = "TUNNEL AHEAD", amber
	case link.Len() > 0:
		state = fmt.Sprint("QUEUE ", link.Len())
	}
	s.Text(state, pt(gate.X+4, labels.At(0, 0.5).Y), displayStyle(12, hue.Color(), paint.Right))
	s.Text("SERVER", labels.At(1, 0.5), displayStyle(12, muted.Color(), paint.Right))
	if hue != muted {
		s.tag(state, s.area.At(0.5, 0).Plus(0, 56), s.area, displayStyle(18, hue.Color(), paint.Centre))
	}

	// The gate fills up during the gap.
	freeAt, _ := link.FreeAt()
	open, _ := progress(s.clock-link.SentAt(), max(1, freeAt-link.SentAt()))
	s.Fill(box(gate.X-3, room.Y, 6, room.H), steel.Color())
	if hue == muted {
		hue = mint
	}
	s.Fill(box(gate.X-3, room.Y+(1-open)*room.H, 6, open*room.H), hue.Color())

	for number := range link.Lineup() {
		if room.W < chipWidth {
			break
		}
		s.chip(room.TakeRight(chipWidth-2, 2), number)
	}
	s.Line(wire.At(0, 0.5), wire.At(1, 0.5), 1, steel.Color(), steel.Color())
	commands := s.recentCommands()
	for i := range commands {
		s.departed(&commands[i], gate, wire)
	}
}

// chip draws a waiting command with the time that it has left, or a voice message.
func (s sky) chip(area rect, number int) {
	at := area.At(0.5, 0.45)
	s.Fill(area, steel.Alpha(0.45))
	if number < 0 {
		for i, height := range []float64{3, 7, 5, 2} {
			s.Fill(box(at.X-7+4*float64(i), at.Y-height, 2, 2*height), magenta.Color())
		}
		return
	}
	c := &s.record.Commands[number]
	s.commandSign(c, at, 1)
	switch {
	case s.tooLate(c):
		s.Fill(area, alarm.Alpha(0.35))
		s.Outline([]point{area.At(0, 0), area.At(1, 0), area.At(1, 1), area.At(0, 1)}, 2, alarm.Color())
	case c.Target >= 0:
		spent, _ := progress(s.since(c.Pressed), max(1, invasion.TimeOf(c.Slack-s.rules.Latency+1)))
		s.bar(area.TakeBottom(3, 0), 1-spent, white)
	}
}

func (s sky) commandSign(c *invasion.Command, at point, opacity float64) {
	switch c.Action {
	case s.rules.Move():
		s.chevron(at.Plus(-4, 0), -1, 4, muted.Alpha(opacity))
		s.chevron(at.Plus(4, 0), 1, 4, muted.Alpha(opacity))
	case s.rules.Shield():
		s.shieldSign(at, 8, mint.Alpha(opacity))
	default:
		s.glyph(weapons.ID(c.Action), at, 6.5, opacity)
	}
}

// departed draws a command on the wire, or one that has just been lost or dropped.
func (s sky) departed(c *invasion.Command, gate point, wire rect) {
	const fading = 500 * time.Millisecond
	flown, latency := s.since(c.Pressed)-c.Wait, max(invasion.TickLength, invasion.TimeOf(s.rules.Latency))
	cross := func(at point, t float64) {
		s.commandSign(c, at, 1-t)
		s.Path([]point{at.Plus(-8, -8), at.Plus(8, 8)}, 2, alarm.Alpha(1-t))
		s.Path([]point{at.Plus(8, -8), at.Plus(-8, 8)}, 2, alarm.Alpha(1-t))
	}
	switch c.State {
	case invasion.Sent:
		if t, _ := progress(flown, latency); flown >= 0 {
			s.commandSign(c, wire.Inset(8, 0).At(t, 0.5), 1)
		}
	case invasion.Lost:
		if t, showing := progress(flown-latency, fading); showing {
			cross(wire.At(0.85, 0.5), t)
		}
	case invasion.Dropped:
		if t, showing := progress(flown, fading); showing {
			cross(gate.Plus(-20, -26-24*t), t)
		}
	default:
	}
}
