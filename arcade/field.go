package arcade

import (
	"math"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game"
	"saucerhunt/weapons"
)

// A field draws a match in an area. Horizontal distances are to scale.
type field struct {
	painter
	match  *scene.Match
	record *game.Record
	area   rect
	cell   float64 // the width of one cell
	// muzzle is the tip of the ship, and target the point of the lane above it.
	muzzle, target point
	shipSize       float64
}

func (p painter) fieldOf(match *scene.Match, area rect) field {
	cell, shipSize := area.W/match.Config.Field.WidthCells, min(28, area.W/18, area.H/9)
	x := area.X + match.Config.Field.ShipXCells*cell
	return field{
		painter: p, match: match, record: match.State.Record(), area: area, cell: cell, shipSize: shipSize,
		muzzle: pt(x, area.Y+area.H-1.7*shipSize), target: pt(x, area.Y+min(100, 0.3*area.H)),
	}
}

// belowLane returns the part of the field that no saucer crosses.
func (f field) belowLane() rect {
	below := f.area
	below.TakeTop(f.target.Y-f.area.Y, min(62, f.area.H/7))
	return below
}

func (f field) draw() {
	f.Clip(f.area, func() {
		f.lane()
		shaken := f
		shaken.target = f.target.Plus(0, f.shake())
		shaken.saucers()
		shaken.shots()
		f.ship(f.muzzle, f.shipSize, f.recoil(), f.match.Clock)
	})
}

func (f field) lane() {
	for x := f.area.X + 6; x < f.area.X+f.area.W; x += 16 {
		f.Fill(box(x, f.target.Y-0.5, 5, 1), steel.Alpha(0.7))
	}
	f.Line(f.muzzle, f.target, 1, steel.Alpha(0.1), steel.Color())
	f.Outline(paint.Circle(f.target, 5), 1.2, muted.Alpha(0.8))
}

func (f field) saucerRadius() float64 { return max(6, f.match.Config.Saucer.RadiusCells*f.cell) }

// heading is 1 for a saucer that flies to the right, and -1 for the others.
func (f field) heading(saucer int) float64 {
	if f.record.Saucers[saucer].FromLeft {
		return 1
	}
	return -1
}

// onLane returns where a saucer is when it is that far short of the ship.
func (f field) onLane(saucer int, short weapons.Distance) point {
	return f.target.Plus(-f.heading(saucer)*short.Cells()*f.cell, 0)
}

func (f field) endOf(saucer int) time.Duration {
	return f.match.Rules.Time(f.record.Saucers[saucer].Ended + 1)
}

func (f field) saucers() {
	const leaving, burning = 400 * time.Millisecond, 1100 * time.Millisecond
	clock := f.match.Clock
	for number := max(0, len(f.record.Saucers)-3); number < len(f.record.Saucers); number++ {
		switch visit := f.record.Saucers[number]; {
		case !visit.Gone:
			f.flying(number)
		case visit.Destroyed:
			if t, showing := progress(clock-f.endOf(number), burning); showing {
				f.wreck(number, t)
			}
		default:
			if t, showing := progress(clock-f.endOf(number), leaving); showing {
				at := f.onLane(number, f.match.State.Locate(number, clock).ShortOfShip)
				away := at.Plus(f.heading(number)*160*t*t, -150*t*t)
				f.Line(at, away, 3, paint.Color{}, ice.Additive(1-t))
				f.saucer(away, f.saucerRadius()*(1-0.7*t), clock, magenta, 1-t*t)
			}
		}
	}
}

func (f field) flying(number int) {
	clock, radius, heading := f.match.Clock, f.saucerRadius(), f.heading(number)
	seen := f.match.State.Locate(number, clock)
	at := f.onLane(number, seen.ShortOfShip).Plus(0, 1.5*math.Sin(clock.Seconds()*5))
	// The longer the wake, the faster the saucer.
	wake := seen.Speed.Over(250*time.Millisecond).Cells() * f.cell
	for _, y := range []float64{-0.14, 0.02, 0.18} {
		tail := at.Plus(-heading*0.7*radius, y*radius)
		f.Line(tail, tail.Plus(-heading*wake*(1-2*math.Abs(y)), 0), 0.09*radius, magenta.Additive(0.8), paint.Color{})
	}
	trim := magenta
	if seen.Tell != game.NoTell {
		label, direction := "SLOWING", -heading
		trim = ice
		if seen.Tell == game.WillSpeedUp {
			trim = amber
			label = "SPEEDING UP"
			direction = heading
		}
		above := at.Plus(0, -0.8*radius-12)
		for i := range 3 {
			f.chevron(above.Plus(float64(i-1)*10, 0), direction, 6, trim.Color())
		}
		f.tag(label, above.Plus(0, -17), f.area, displayStyle(12, trim.Color(), paint.Centre))
	}
	f.saucer(at, radius, clock, trim, 1)
	f.shield(number, at)
}

// shield draws a ring around a saucer that has just survived a hit.
func (f field) shield(number int, at point) {
	for i := len(f.record.Shots) - 1; i >= 0 && int(f.record.Shots[i].Saucer) == number; i-- {
		shot := &f.record.Shots[i]
		if t, showing := progress(f.match.Clock-f.match.ExplodesAt(shot), 300*time.Millisecond); showing && shot.Outcome == game.Hit {
			f.Outline(paint.Ellipse(at, 1.15*f.saucerRadius(), 0.9*f.saucerRadius()), 2, hueOf(shot.Weapon).Alpha(1-t))
		}
	}
}

// wreck draws a destroyed saucer falling apart, as t goes from 0 to 1.
func (f field) wreck(number int, t float64) {
	seen := f.match.State.Locate(number, f.endOf(number))
	at, radius := f.onLane(number, seen.ShortOfShip), f.saucerRadius()
	if !f.reducedFlashing() {
		f.Glow(at, radius*(1.5+2*t), white.Additive(1-5*t), paint.Color{})
	}
	f.Glow(at, radius*(1+2*easeOut(t)), amber.Additive(0.6-1.2*t), paint.Color{})
	drift := f.heading(number) * seen.Speed.Over(300*time.Millisecond).Cells() * f.cell * easeOut(t)
	for i := range 46 {
		turn, force := randomPair(number, i)
		piece := toward(at, turn, radius*(0.3+5*force*easeOut(t))).Plus(drift, 70*t*t)
		if i%4 == 0 {
			spin, size := turn+t*(force-0.5)*4, radius*(0.1+0.18*(1-force))
			f.Polygon([]point{toward(piece, spin, size*1.4), toward(piece, spin+0.35, size), toward(piece, spin+0.6, size)}, muted.Alpha(1.6*(1-t)))
		} else {
			f.Line(piece, toward(piece, turn, -12*force*(1-t)), 2, []paint.Hue{gold, amber, mint}[i%3].Additive(1-t), paint.Color{})
		}
	}
}

// shake returns how far the lane jumps after a kill.
func (f field) shake() float64 {
	last := len(f.record.Saucers) - 1
	if last < 0 {
		return 0
	}
	t, shaking := progress(f.match.Clock-f.endOf(last), 250*time.Millisecond)
	if f.reducedFlashing() || !shaking || !f.record.Saucers[last].Destroyed {
		return 0
	}
	return 4 * (1 - t) * math.Sin(t*25)
}

// recoil draws the muzzle flash of the latest press, and returns the ship's recoil, from 1 down to 0.
func (f field) recoil() float64 {
	if len(f.record.Shots) == 0 {
		return 0
	}
	shot := f.record.Shots[len(f.record.Shots)-1]
	t, _ := progress(f.match.Clock-f.match.Rules.Time(shot.Fired), 220*time.Millisecond)
	if !f.reducedFlashing() {
		f.Glow(f.muzzle, 26, hueOf(shot.Weapon).Additive(0.8*(1-t)), paint.Color{})
	}
	return 1 - t
}
