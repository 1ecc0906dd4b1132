package arcade

import (
	"math"
)

// space draws the backdrop of a screen that has no game on it.
func (p painter) space() {
	p.Backdrop(func() { p.Gradient(p.page().Area(), night.Color(), dusk.Color()) })
	p.stars(p.page().Area())
}

// landscape draws the sky, and the ground below the field.
func (p painter) landscape(field rect) {
	ground := p.page().Area()
	sky := ground.TakeTop(field.Y+field.H, 0)
	p.Backdrop(func() {
		p.Gradient(sky, night.Color(), dusk.Color())
		p.Fill(ground, soil.Color())
	})
	p.stars(sky)
	p.hills(sky)
}

// stars draws stars that drift at three depths.
func (p painter) stars(sky rect) {
	const count, thing = 110, -1
	seconds := p.app.Clock.Seconds()
	for i := range count {
		across, down := randomPair(thing, i)
		depth := float64(1 + i%3)
		at := sky.At(math.Mod(across+seconds*depth*0.0012, 1), down)
		if p.WasText(at) { // where it would look like punctuation
			continue
		}
		shine := 0.2 + 0.18*depth
		if !p.reducedFlashing() {
			shine *= 0.8 + 0.2*math.Sin(seconds*1.7+float64(i))
		}
		p.Spark(at, 1.3+0.4*depth, white.Alpha(1.5*shine))
	}
}
