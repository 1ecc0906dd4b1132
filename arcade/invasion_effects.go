package arcade

import (
	"fmt"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game/invasion"
	"saucerhunt/weapons"
)

// recentEvents returns the index of the first event that may still show.
func (s sky) recentEvents() int {
	const longest = 2 * time.Second
	first := len(s.record.Events)
	for first > 0 && s.since(s.record.Events[first-1].Tick) < longest {
		first--
	}
	return first
}

// shake returns how far the field is jolted.
func (s sky) shake() (x, y float64) {
	if s.reducedFlashing() {
		return 0, 0
	}
	var strength float64
	for _, event := range s.record.Events[s.recentEvents():] {
		t, _ := progress(s.since(event.Tick), 350*time.Millisecond)
		switch event.Kind {
		case invasion.CityHit:
			strength = max(strength, 7*(1-t))
		case invasion.Destroyed:
			strength = max(strength, s.record.Saucers[event.Saucer].Kind.Build().Radius.Cells()*(1-t))
		default:
		}
	}
	x, y = randomPair(-9, int(s.clock/(30*time.Millisecond)))
	return strength * (2*x - 1), strength * (2*y - 1)
}

func (s sky) effects() {
	const ms = time.Millisecond
	_, dome := s.domeSize()
	for i := s.recentEvents(); i < len(s.record.Events); i++ {
		event := s.record.Events[i]
		at, age, command := s.at(event.X.Cells(), float64(event.Row)), s.since(event.Tick), &s.record.Commands[event.Command]
		switch event.Kind {
		case invasion.Pressed:
			if t, showing := progress(age, 180*ms); showing && command.Action < s.rules.Shield() {
				muzzle := s.at(event.X.Cells(), shipRow).Plus(0, -2.3*s.unit())
				s.Outline(paint.Circle(muzzle, (0.4+t)*s.unit()), 2, hueOf(weapons.ID(command.Action)).Alpha(1-t))
			}
		case invasion.Blast:
			s.blast(event, at, age)
		case invasion.Destroyed:
			kind := s.record.Saucers[event.Saucer].Kind
			s.wreck(i, at, kind.Build().Radius.Cells()*s.cell, trimOf(kind), age)
		case invasion.Deflected:
			s.floating("armour", at, age, 12, muted)
		case invasion.Blocked:
			s.wreck(i, at.Plus(0, -dome), s.unit(), mint, age)
			if words := "+" + scene.FormatPoints(event.Points); event.Count > 0 {
				s.floating("LAST MOMENT "+words, at.Plus(0, -dome-10), age, 15, gold)
			} else {
				s.floating(words, at.Plus(0, -dome-10), age, 13, mint)
			}
		case invasion.CityHit:
			s.wreck(i, at.Plus(0, -dome/2), 3.5*s.unit(), amber, age)
			if t, showing := progress(age, 250*ms); showing && !s.reducedFlashing() {
				s.Fill(s.area, alarm.Additive(0.2*(1-t)))
			}
		case invasion.Lagged:
			if event.Saucer < 0 {
				s.floating(lagTag(event, command), at.Plus(0, -dome-7*s.unit()), age/2, 16, alarm)
			} else {
				s.floating(lagTag(event, command), at.Plus(0, 22), age, 13, alarm)
			}
		default:
		}
	}
}

func (s sky) blast(event invasion.Event, at point, age time.Duration) {
	id := weapons.ID(s.record.Commands[event.Command].Action)
	if t, showing := progress(age, 320*time.Millisecond); showing {
		reach := (s.rules.Weapons[id].AoE.Cells() + 1) * easeOut(t)
		ring := paint.Ellipse(at, reach*s.cell, reach*s.row)
		s.Outline(ring, 3*(1-t)+1, hueOf(id).Alpha(1-t))
		if !s.reducedFlashing() {
			s.Polygon(ring, hueOf(id).Additive(0.35*(1-t)))
		}
	}
	words := "+" + scene.FormatPoints(event.Points)
	switch {
	case event.Count > 1:
		s.floating(fmt.Sprintf("CHAIN OF %d %s", event.Count, words), at.Plus(0, -14), age, float64(13+2*min(event.Count, 5)), gold)
	case event.Points > 0:
		s.floating(words, at.Plus(0, 3*s.unit()), age, 14, white)
	}
}

// wreck draws a flash, and debris that falls. thing picks its pieces.
func (s sky) wreck(thing int, at point, size float64, hue paint.Hue, age time.Duration) {
	if t, showing := progress(age, 200*time.Millisecond); showing && !s.reducedFlashing() {
		s.Glow(at, size*(1.4+t), white.Additive(0.9*(1-t)), paint.Color{})
	}
	t, showing := progress(age, 800*time.Millisecond)
	for i := 0; showing && i < 6+int(size/3); i++ {
		turn, force := randomPair(thing, i)
		piece := toward(at, turn, (14+1.8*size)*(0.4+force)*easeOut(t)).Plus(0, 46*t*t)
		spin, length := turn+2*t*force, 2+size/7
		s.Polygon([]point{toward(piece, spin, length), toward(piece, spin+0.4, length), toward(piece, spin+0.65, length)}, hue.Alpha(1.4*(1-t)))
	}
}

// floating draws words that rise and fade.
func (s sky) floating(words string, at point, age time.Duration, size float64, hue paint.Hue) {
	if t, showing := progress(age, time.Second); showing {
		s.tag(words, at.Plus(0, -18*easeOut(t)), s.area, displayStyle(size, hue.Alpha(3*(1-t)), paint.Centre))
	}
}
