package arcade

import (
	"cmp"
	"slices"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game"
)

const (
	blastTime   = 450 * time.Millisecond
	verdictTime = 1600 * time.Millisecond
)

// shots draws every bullet, blast and verdict.
func (f field) shots() {
	var recent []int
	for i := range f.record.Shots {
		shot := &f.record.Shots[i]
		switch _, arrives := f.match.Rules.Arrival(shot); {
		case shot.Outcome == game.Sent && !arrives:
			// The shot is being lost on the wire, so there is no bullet.
		case shot.Outcome == game.Sent:
			f.bullet(shot)
			f.blast(i, shot, f.match.Clock-f.match.ExplodesAt(shot)) // on a server, it can come before its verdict
		case shot.Outcome.Counts() && f.match.Clock-f.match.EndedAt(shot) < verdictTime:
			recent = append(recent, i)
		}
	}
	slices.SortStableFunc(recent, func(a, b int) int {
		return cmp.Compare(f.match.EndedAt(&f.record.Shots[b]), f.match.EndedAt(&f.record.Shots[a]))
	})
	const mostBlasts, mostVerdicts = 8, 6
	for place, i := range recent[:min(len(recent), mostBlasts)] {
		shot := &f.record.Shots[i]
		age := f.match.Clock - f.match.EndedAt(shot)
		if shot.Outcome != game.Lost {
			f.blast(i, shot, f.match.Clock-f.match.ExplodesAt(shot))
		}
		if place < mostVerdicts {
			f.verdict(shot, age, place)
		}
	}
}

// saucerGoneFor returns how long a shot's saucer has been gone, up to the shot's blast. It returns false if the saucer was still there.
func (f field) saucerGoneFor(shot *game.Shot) (time.Duration, bool) {
	since := min(f.match.Clock, f.match.ExplodesAt(shot)) - f.endOf(int(shot.Saucer))
	return since, f.record.Saucers[shot.Saucer].Gone && since >= 0
}

// flightProgress returns how far a sent shot's bullet is on its way up, from 0 to 1, and whether it is in the air.
func flightProgress(match *scene.Match, shot *game.Shot) (float64, bool) {
	launch := match.Rules.Time(shot.Launch)
	return progress(match.Clock-launch, match.ExplodesAt(shot)-launch)
}

func (f field) bullet(shot *game.Shot) {
	t, flying := flightProgress(f.match, shot)
	if !flying {
		return
	}
	at, hue := pt(f.target.X, lerp(f.muzzle.Y, f.target.Y, t)), hueOf(shot.Weapon)
	strength := 1.0
	if since, gone := f.saucerGoneFor(shot); gone {
		faded, _ := progress(since, 200*time.Millisecond)
		strength = 1 - faded
		f.Outline(glyphOf(shot.Weapon, at, 7), 1.2, muted.Alpha(0.6*faded))
		f.tag("its saucer is gone", at.Plus(-16, 0), f.area, bodyStyle(12, muted.Alpha(0.7*faded), paint.Right))
	}
	trail := min(f.muzzle.Y-at.Y, 24+(f.muzzle.Y-f.target.Y)*1.6/float64(f.match.Rules.FlightTicks(shot.Weapon)))
	f.Line(at, at.Plus(0, trail), 5, hue.Additive(0.8*strength), paint.Color{})
	f.Glow(at, 22, hue.Additive(0.5*strength), paint.Color{})
	f.glyph(shot.Weapon, at, 7, strength)
}

// blast draws the area of effect at its true size. If the saucer had already gone, it draws only an outline.
func (f field) blast(index int, shot *game.Shot, age time.Duration) {
	t, showing := progress(age, blastTime)
	if !showing {
		return
	}
	const smallest = 3
	hue, radius := hueOf(shot.Weapon), min(max(f.match.Weapons[shot.Weapon].AoE.Cells()*f.cell, smallest), 2*f.area.W)
	if since, gone := f.saucerGoneFor(shot); gone && since > 0 {
		f.Outline(paint.Circle(f.target, radius), 1, muted.Alpha(0.5*(1-t)))
		return
	}
	strength := 1 - t
	if f.reducedFlashing() {
		strength *= 0.4
	}
	f.Glow(f.target, radius, white.Additive(0.5*strength*strength), hue.Additive(0.4*strength))
	f.Outline(paint.Circle(f.target, radius), 2.5, hue.Alpha(1.5*(1-t)))
	for i := range 14 {
		turn, force := randomPair(1<<20+index, i)
		spark := toward(f.target, turn, max(radius, 16)*(0.3+0.7*force)*easeOut(t))
		f.Polygon(glyphOf(shot.Weapon, spark, 2.5), hue.Additive(1-t))
	}
}

// verdict lists what a shot scored, or why it did not, beside the line of fire.
func (f field) verdict(shot *game.Shot, age time.Duration, place int) {
	t, _ := progress(age, verdictTime)
	opacity := 4 * (1 - t)
	text, hue := f.match.MissReason(shot), muted
	switch shot.Outcome {
	case game.Hit:
		text, hue = "+"+scene.FormatNumber(shot.Points.Float()), mint
		if shot.Centre {
			text, hue = text+" CENTRE", gold
		}
	case game.Miss:
		hue = alarm
		if place == 0 {
			f.missedSaucer(shot, opacity)
		}
	default:
	}
	style, room := displayStyle(min(20, max(14, f.area.W/34)), hue.Alpha(opacity), paint.Left), f.belowLane()
	line := box(f.target.X+20, room.Y+float64(place)*(style.Size+2), style.Size+f.Measure(text, style), style.Size)
	if line.X+line.W > room.X+room.W { // a ship near the right edge
		line.X = f.target.X - 20 - line.W
	}
	if room.Contains(line.At(0, 1)) {
		f.IfFree(line, func() {
			f.glyph(shot.Weapon, line.At(0, 0.5).Plus(0.35*style.Size, 0), 0.3*style.Size, opacity)
			f.Text(text, line.At(0, 0.5).Plus(style.Size, 0), style)
		})
	}
}

// missedSaucer outlines where the saucer was when the shot exploded.
func (f field) missedSaucer(shot *game.Shot, opacity float64) {
	if since, gone := f.saucerGoneFor(shot); gone && since > blastTime {
		return
	}
	at := f.onLane(int(shot.Saucer), f.match.State.Locate(int(shot.Saucer), f.match.ExplodesAt(shot)).ShortOfShip)
	radius := f.saucerRadius()
	f.Outline(paint.Ellipse(at, radius, 0.3*radius), 1.2, alarm.Alpha(0.7).Alpha(opacity))
	f.Path(paint.Arc(at.Plus(0, -0.26*radius), 0.5*radius, 0.48*radius, -0.25, 0.25), 1.2, alarm.Alpha(0.7).Alpha(opacity))
}
