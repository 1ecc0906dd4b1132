package arcade

import (
	"math"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// The palette.
const (
	night   paint.Hue = 0x060818
	dusk    paint.Hue = 0x241548
	soil    paint.Hue = 0x0b0b26
	slate   paint.Hue = 0x111737
	steel   paint.Hue = 0x39447c
	muted   paint.Hue = 0x9aa5d6
	white   paint.Hue = 0xf2f5ff
	mint    paint.Hue = 0x5cf2c4
	gold    paint.Hue = 0xffd34d
	alarm   paint.Hue = 0xff6b7d
	magenta paint.Hue = 0xc45cff
	ice     paint.Hue = 0x6cc8ff
	amber   paint.Hue = 0xff9d42
)

type (
	point = scene.Point
	rect  = scene.Rect
)

func pt(x, y float64) point { return point{X: x, Y: y} }

func box(x, y, w, h float64) rect { return rect{X: x, Y: y, W: w, H: h} }

// A painter draws the app's screens. It keeps nothing between frames: every
// effect is a function of a clock, so pausing, stepping and seeking need no care.
type painter struct {
	*paint.Canvas
	app *scene.App
}

func (p painter) page() scene.Page { return p.app.Page }

// reducedFlashing reports whether the player wants no flashes or shaking.
func (p painter) reducedFlashing() bool { return p.app.Settings.ReducedFlashing }

func bodyStyle(size float64, color paint.Color, align paint.Align) paint.Style {
	return paint.Style{Size: size, Color: color, Align: align}
}

func displayStyle(size float64, color paint.Color, align paint.Align) paint.Style {
	return paint.Style{Size: size, Color: color, Align: align, Display: true}
}

func fitted(style paint.Style, width float64) paint.Style {
	style.Fit = max(width, 1)
	return style
}

// progress returns age as a fraction of length, clamped to 0 to 1, and whether age is within that length.
func progress(age, length time.Duration) (float64, bool) {
	return min(max(float64(age)/float64(length), 0), 1), age >= 0 && age < length
}

func easeOut(t float64) float64 { return 1 - (1-t)*(1-t)*(1-t) }

func lerp(from, to, t float64) float64 { return from + (to-from)*t }

// randomPair returns two repeatable random numbers from 0 to 1 for the i-th piece of an effect.
// It is for looks alone, and shares no stream with any game.
func randomPair(thing, i int) (float64, float64) {
	a, b := chance.Stream(thing).Sub(0).Pair(uint64(i))
	return float64(a) / (1 << 32), float64(b) / (1 << 32)
}

// toward returns the point at a distance, in a direction given in turns clockwise from up.
func toward(from point, turns, distance float64) point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return from.Plus(distance*sin, -distance*cos)
}

func hueOf(id weapons.ID) paint.Hue {
	hues := [...]paint.Hue{ice, gold, 0xff7ad9, amber, mint, 0xb49cff, 0xc8f560, alarm, 0x6c8cff, 0xffe9c4, 0x3fd9e8}
	return hues[int(id)%len(hues)]
}

// glyphOf returns a weapon's shape. There are twelve shapes and eleven hues, so no two of 64 weapons look alike.
func glyphOf(id weapons.ID, at point, radius float64) []point {
	shapes := [...]struct {
		corners            int
		turn, size, hollow float64
	}{
		{20, 0, 0.9, 0},    // circle
		{4, 0, 1.15, 0},    // diamond
		{3, 0, 1.2, 0},     // triangle
		{5, 0, 1.25, 0.48}, // star
		{4, 0.125, 1.1, 0}, // square
		{4, 0, 1.3, 0.35},  // sparkle
		{3, 0.5, 1.2, 0},   // triangle, pointing down
		{4, 0.125, 1.35, 0.35},
		{5, 0, 1.05, 0},
		{8, 0, 1.2, 0.55},
		{3, 0, 1.3, 0.28},
		{3, 0.25, 1.2, 0},
	}
	shape := shapes[int(id)%len(shapes)]
	var corners []point
	for i := range shape.corners {
		step := 1 / float64(shape.corners)
		corners = append(corners, toward(at, shape.turn+float64(i)*step, radius*shape.size))
		if shape.hollow > 0 {
			corners = append(corners, toward(at, shape.turn+(float64(i)+0.5)*step, radius*shape.size*shape.hollow))
		}
	}
	return corners
}

func (p painter) glyph(id weapons.ID, at point, radius, opacity float64) {
	p.Polygon(glyphOf(id, at, radius), hueOf(id).Alpha(opacity))
}
