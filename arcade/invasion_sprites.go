package arcade

import (
	"math"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/game/invasion"
)

func trimOf(kind invasion.Kind) paint.Hue {
	return [...]paint.Hue{invasion.Scout: ice, invasion.Drone: gold, invasion.Carrier: 0xff7ad9, invasion.Bomber: alarm, invasion.Boss: magenta}[kind]
}

// invader draws a saucer of any kind but a boss. The kinds differ in shape as well as in colour.
func (p painter) invader(kind invasion.Kind, at point, r float64, clock time.Duration, opacity float64) {
	trim, hull := trimOf(kind).Alpha(opacity), paint.Hue(0xc9d2f5).Alpha(opacity)
	shape := func(color paint.Color, corners ...float64) {
		var points []point
		for i := 0; i < len(corners); i += 2 {
			points = append(points, at.Plus(corners[i]*r, corners[i+1]*r))
		}
		p.Polygon(points, color)
	}
	switch kind {
	case invasion.Scout:
		shape(trim, 0, -0.6, 0.45, -0.1, -0.45, -0.1)
		shape(hull, -1, 0, 0, -0.25, 1, 0, 0, 0.3)
		shape(trim, -0.3, 0, 0, -0.08, 0.3, 0, 0, 0.1)
	case invasion.Drone:
		flap := 0.25 * math.Sin(clock.Seconds()*9+at.X/20)
		shape(hull, -1, flap, 0, -0.25, 1, flap, 0, 0.3)
		p.Polygon(paint.Circle(at, 0.5*r), trim)
		p.Polygon(paint.Circle(at, 0.2*r), night.Alpha(opacity))
	case invasion.Carrier:
		shape(steel.Alpha(opacity), -1, 0, -0.7, -0.38, 0.7, -0.38, 1, 0, 0.7, 0.38, -0.7, 0.38)
		shape(hull, -0.4, -0.38, -0.28, -0.58, 0.28, -0.58, 0.4, -0.38)
		shape(trim, -0.95, -0.05, 0.95, -0.05, 0.95, 0.05, -0.95, 0.05)
		for _, x := range []float64{-0.62, -0.18, 0.26} {
			shape(hull, x, 0.12, x+0.36, 0.12, x+0.36, 0.42, x, 0.42)
		}
	default:
		p.Polygon(paint.Circle(at.Plus(0, 0.36*r), 0.3*r), trim)
		p.saucer(at, r, clock, trimOf(kind), opacity)
	}
}

// boss draws one whose look shows its stage's network: a drill for tunnels, satellites for jitter or loss, and otherwise a portcullis.
func (p painter) boss(stage invasion.Stage, at point, r float64, clock time.Duration, opacity float64) {
	hue, on := magenta, func(x, y float64) point { return at.Plus(x*r, y*r) }
	switch turn := clock.Seconds(); {
	case stage.JitterMS > 0 || stage.Loss > 0:
		hue = alarm
		p.Outline(paint.Ellipse(at, 1.25*r, 0.45*r), 1.5, hue.Alpha(0.7*opacity))
		for i := range 5 {
			sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/5)
			p.Polygon(paint.Circle(on(1.25*sin, 0.45*cos), 0.11*r), hue.Alpha(opacity))
		}
	case stage.TunnelMS > 0:
		hue = amber
		p.Polygon([]point{on(-0.42, 0.1), on(0.42, 0.1), on(0, 0.9)}, hue.Alpha(opacity))
		for i := range 3 {
			down := math.Mod(turn+float64(i)/3, 1)
			p.Path([]point{on(-0.4*(1-down), 0.1+0.8*down), on(0.4*(1-down), 0.16+0.7*down)}, 0.04*r, night.Alpha(opacity))
		}
	default:
		for _, x := range []float64{-0.7, -0.35, 0, 0.35, 0.7} {
			p.Polygon([]point{on(x-0.09, 0.1), on(x+0.09, 0.1), on(x, 0.65)}, hue.Alpha(opacity))
		}
	}
	p.saucer(at, r, clock, hue, opacity)
}

// city draws one that stands on the point. It burns when it is hit, and then is rubble.
func (p painter) city(at point, unit float64, number, lives int, clock time.Duration) {
	const towers, rubble = 6, paint.Hue(0x4a3550)
	for i := range towers {
		tall, lit := randomPair(-20-number, i)
		height := unit * (1.1 + 1.7*tall*(1-math.Abs(float64(i)-2.5)/5))
		body, standing := steel, lives == invasion.CityLives || lives > 0 && i%2 == 0
		if !standing {
			height, body = 0.3*height, rubble
		}
		tower := box(at.X+(float64(i)-towers/2)*1.15*unit, at.Y-height, unit, height)
		p.Fill(tower, body.Color())
		for floor := 0.3; standing && floor*unit < height-0.3*unit; floor += 0.5 {
			p.Fill(box(tower.X+0.2*unit, tower.Y+floor*unit, 0.6*unit, 0.16*unit), gold.Alpha(0.5+lit/2))
		}
		if !standing && lives > 0 {
			flicker := 1.0
			if !p.reducedFlashing() {
				flicker += 0.25 * math.Sin(clock.Seconds()*11+float64(i))
			}
			p.Polygon([]point{tower.At(0.5, 0).Plus(0, -1.1*unit*flicker), tower.At(0.9, 0), tower.At(0.1, 0)}, amber.Alpha(0.85))
		}
	}
}

// earnedStars draws a row of three, of which some are earned.
func (p painter) earnedStars(middle point, radius float64, earned int, lit, unlit paint.Color) {
	const starGlyph = 3
	for i := range 3 {
		corners := glyphOf(starGlyph, middle.Plus(2.7*radius*float64(i-1), 0), radius)
		if i < earned {
			p.Polygon(corners, lit)
		} else {
			p.Outline(corners, 1, unlit)
		}
	}
}
