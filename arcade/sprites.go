package arcade

import (
	"math"
	"time"

	"saucerhunt/arcade/internal/paint"
)

// saucer draws a saucer whose hull is exactly as wide as the radius says.
func (p painter) saucer(at point, radius float64, clock time.Duration, trim paint.Hue, opacity float64) {
	r, seconds := radius, clock.Seconds()
	p.Glow(at.Plus(0, 0.3*r), 1.3*r, trim.Additive(0.22*opacity), paint.Color{})
	p.Polygon(paint.Ellipse(at.Plus(0, 0.24*r), 0.45*r, 0.2*r), trim.Alpha(opacity))

	dome := paint.Arc(at.Plus(0, -0.12*r), 0.5*r, 0.62*r, -0.25, 0.25)
	p.Polygon(dome, ice.Alpha(0.3*opacity))
	pilot := at.Plus(0.06*r*math.Sin(seconds*3), -0.36*r)
	p.Polygon(paint.Ellipse(pilot, 0.22*r, 0.24*r), mint.Alpha(opacity))
	for _, side := range []float64{-1, 1} {
		p.Polygon(paint.Ellipse(pilot.Plus(side*0.09*r, -0.03*r), 0.05*r, 0.08*r), night.Alpha(opacity))
	}
	p.Path(dome, 0.05*r, ice.Alpha(opacity))

	p.Polygon(paint.Ellipse(at, r, 0.3*r), steel.Alpha(opacity))
	p.Polygon(paint.Ellipse(at.Plus(0, -0.07*r), 0.94*r, 0.17*r), paint.Hue(0xc9d2f5).Alpha(opacity))
	const lamps = 10
	for i := range lamps {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i)/lamps + seconds*0.25))
		if cos > 0 {
			p.Polygon(paint.Circle(at.Plus(0.86*r*sin, 0.04*r+0.14*r*cos), 0.07*r), gold.Alpha(opacity*min(1, 3*cos)))
		}
	}
}

// ship draws the player's ship with its muzzle at the point. A recoil from 0 to 1 pushes it down.
func (p painter) ship(muzzle point, size, recoil float64, clock time.Duration) {
	at := func(x, y float64) point { return muzzle.Plus(x*size, (y+0.12*recoil)*size) }
	flame := 0.25
	if !p.reducedFlashing() {
		flame += 0.07 * math.Sin(clock.Seconds()*23)
	}
	for _, side := range []float64{-1, 1} {
		p.Line(at(side*0.3, 1), at(side*0.3, 1.2+flame), 0.16*size, amber.Additive(1), paint.Color{})
		wing := []point{at(side*0.15, 0.45), at(side*0.8, 0.85), at(side*0.8, 1.1), at(side*0.15, 0.95)}
		if side < 0 {
			wing[1], wing[3] = wing[3], wing[1]
		}
		p.Polygon(wing, paint.Hue(0x7f8cd0).Color())
		p.Line(at(side*0.8, 0.55), at(side*0.8, 1.1), 0.09*size, mint.Color(), mint.Color())
	}
	p.Polygon([]point{at(0, 0), at(0.24, 0.55), at(0.2, 1.05), at(-0.2, 1.05), at(-0.24, 0.55)}, white.Color())
	p.Polygon([]point{at(0, 0.36), at(0.1, 0.62), at(0, 0.76), at(-0.1, 0.62)}, dusk.Color())
}

// hills draws two ridges along the bottom of an area.
func (p painter) hills(area rect) {
	const step = 40
	for layer, hue := range []paint.Hue{0x1a1244, soil} {
		var ridge []point
		for i := 0; float64(i-1)*step < area.W; i++ {
			rise, _ := randomPair(-2-layer, i)
			x := area.X + float64(i)*step
			valley := 0.25 + 0.75*math.Abs(x-area.At(0.5, 0).X)/(area.W/2)
			ridge = append(ridge, pt(x, area.Y+area.H-4-valley*(10+rise*30)*(1.5-0.8*float64(layer))))
		}
		for i := 1; i < len(ridge); i++ {
			floor := area.Y + area.H + 1
			p.SharpPolygon([]point{ridge[i-1], ridge[i], pt(ridge[i].X, floor), pt(ridge[i-1].X, floor)}, hue.Color())
		}
		p.Path(ridge, 1, magenta.Alpha(0.3+0.3*float64(layer)))
	}
}

// logo writes a word in the game's own letters, each 4 by 6 units.
func (p painter) logo(word string, at point, unit float64, hue paint.Hue) {
	strokes := map[rune][][]float64{
		'S': {{4, 0, 1, 0, 0, 1, 0, 2, 1, 3, 3, 3, 4, 4, 4, 5, 3, 6, 0, 6}},
		'A': {{0, 6.4, 0, 1, 1, 0, 3, 0, 4, 1, 4, 6.4}, {0, 3.6, 4, 3.6}},
		'U': {{0, -0.4, 0, 5, 1, 6, 3, 6, 4, 5, 4, -0.4}},
		'C': {{4, 0, 1, 0, 0, 1, 0, 5, 1, 6, 4, 6}},
		'E': {{4, 0, 0, 0, 0, 6, 4, 6}, {0, 3, 3, 3}},
		'R': {{0, 6.4, 0, 0, 3, 0, 4, 1, 4, 2.4, 3, 3.4, 0, 3.4}, {2, 3.4, 4, 5.4, 4, 6.4}},
		'H': {{0, -0.4, 0, 6.4}, {4, -0.4, 4, 6.4}, {0, 3, 4, 3}},
		'N': {{0, 6.4, 0, 0, 0.4, 0, 3.6, 6, 4, 6, 4, -0.4}},
		'T': {{-0.4, 0, 4.4, 0}, {2, 0, 2, 6.4}},
	}
	// Two delayed copies trail the letters, to suggest lag.
	for _, echo := range []struct {
		behind float64
		color  paint.Color
	}{{1, dusk.Color()}, {0.5, magenta.Color()}, {0, hue.Color()}} {
		for i, letter := range word {
			for _, stroke := range strokes[letter] {
				var path []point
				for j := 0; j < len(stroke); j += 2 {
					const slant = 0.16
					path = append(path, at.Plus((float64(i)*5.9+stroke[j]+(6-stroke[j+1])*slant-echo.behind)*unit, stroke[j+1]*unit))
				}
				p.Path(path, 0.8*unit, echo.color)
			}
		}
	}
}
