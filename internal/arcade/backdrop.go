package arcade

import (
	"math"
)

// backdrop is the sky, and below the horizon the ground.
func (p painter) backdrop(horizon float64) {
	sky := p.sky(horizon)
	p.Gradient(sky, night.Color(), dusk.Color())
	p.Fill(box(sky.X, sky.Y+sky.H, sky.W, p.Whole().H-sky.H), soil.Color())
}

func (p painter) sky(horizon float64) rect {
	sky := p.Whole()
	sky.H = min(sky.H, horizon-sky.Y)
	return sky
}

// stars drift at three depths.
func (p painter) stars(horizon float64) {
	const count, thing = 110, -1
	sky, seconds := p.sky(horizon), p.app.Clock.Seconds()
	for i := range count {
		across, down := scatter(thing, i)
		depth := float64(1 + i%3)
		at := sky.At(math.Mod(across+seconds*depth*0.0012, 1), down)
		shine := 0.2 + 0.18*depth
		if !p.calm() {
			shine *= 0.8 + 0.2*math.Sin(seconds*1.7+float64(i))
		}
		size := 0.5 + 0.35*depth
		p.Polygon([]point{at.Plus(0, -size), at.Plus(size, 0), at.Plus(0, size), at.Plus(-size, 0)}, white.At(shine))
	}
}
