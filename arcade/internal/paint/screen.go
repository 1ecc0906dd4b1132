package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// A Surface takes what a canvas has drawn, a batch at a time.
type Surface interface {
	// Bounds returns its size in pixels.
	Bounds() image.Rectangle
	// Draw puts the batch's shapes on it, and then its text.
	Draw(batch Batch)
}

// A Batch is a set of shapes and labels. It is valid only until Draw returns.
type Batch struct {
	Labels []Label
	// Layer counts the layers below this batch's.
	Layer int

	canvas *Canvas
	blend  ebiten.Blend
}

// A Screen is the Surface of a window.
type Screen struct {
	*ebiten.Image
	flat *ebiten.Shader
}

const flatShader = `//kage:unit pixels
package main

func Fragment(position vec4, source vec2, color vec4) vec4 { return color }
`

// NewScreen returns a Screen. Set its Image before drawing.
func NewScreen() (Screen, error) {
	flat, err := ebiten.NewShader([]byte(flatShader))
	return Screen{flat: flat}, err
}

// Draw implements Surface.
func (s Screen) Draw(batch Batch) {
	c := batch.canvas
	target, ok := s.SubImage(c.clip).(*ebiten.Image)
	if !ok {
		return
	}
	if len(c.indices) > 0 {
		target.DrawTrianglesShader32(c.vertices, c.indices, s.flat, &ebiten.DrawTrianglesShaderOptions{Blend: batch.blend})
	}
	for _, label := range batch.Labels {
		const baselineAt = 0.86 // which centres the capitals
		face, color, baseline := c.face(label.Style), label.Style.Color, c.pixel(label.Area.At(0, baselineAt))
		var options text.DrawOptions
		// Whole pixels keep the glyphs sharp.
		options.GeoM.Translate(math.Round(baseline.X), math.Round(baseline.Y)-face.Metrics().HAscent)
		options.ColorScale.Scale(color.R, color.G, color.B, color.A)
		text.Draw(target, label.Line, face, &options)
	}
}
