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
	ebiten.FinalScreen
	flat   *ebiten.Shader
	glyphs []text.Glyph
}

const flatShader = `//kage:unit pixels
package main

func Fragment(position vec4, source vec2, color vec4) vec4 { return color }
`

// NewScreen returns a Screen. Set its FinalScreen before drawing.
func NewScreen() (*Screen, error) {
	flat, err := ebiten.NewShader([]byte(flatShader))
	return &Screen{flat: flat}, err
}

// Draw implements Surface.
func (s *Screen) Draw(batch Batch) {
	c := batch.canvas
	if len(c.indices) > 0 {
		s.DrawTrianglesShader32(c.vertices, c.indices, s.flat, &ebiten.DrawTrianglesShaderOptions{Blend: batch.blend})
	}
	for _, label := range batch.Labels {
		s.write(label, c)
	}
}

func (s *Screen) write(label Label, c *Canvas) {
	const baselineAt = 0.86 // which centres the capitals
	face, color, baseline := c.face(label.Style), label.Style.Color, c.pixel(label.Area.At(0, baselineAt))
	// Whole pixels keep the glyphs sharp.
	origin := image.Pt(int(math.Round(baseline.X)), int(math.Round(math.Round(baseline.Y)-face.Metrics().HAscent)))
	var options ebiten.DrawImageOptions
	options.ColorScale.Scale(color.R, color.G, color.B, color.A)
	s.glyphs = text.AppendGlyphs(s.glyphs[:0], label.Line, face, nil)
	for _, glyph := range s.glyphs {
		if glyph.Image == nil {
			continue
		}
		source, whole := glyph.Image, glyph.Image.Bounds()
		shift := origin.Add(image.Pt(int(glyph.X), int(glyph.Y))).Sub(whole.Min)
		shown := whole.Add(shift).Intersect(c.clip)
		if shown.Empty() {
			continue
		}
		if shown.Size() != whole.Size() {
			source, _ = source.SubImage(shown.Sub(shift)).(*ebiten.Image) // it is always one
		}
		options.GeoM.Reset()
		options.GeoM.Translate(float64(shown.Min.X), float64(shown.Min.Y))
		s.DrawImage(source, &options)
	}
}
