// Package paint draws shapes and text on the game's page at the window's own
// resolution.
//
// Shapes are triangles whose edges fade out over one pixel, sent in one batch.
// Ebiten's vector package smooths edges with several passes through a stencil,
// which costs too much on software GL. For the same reason shapes have a shader
// that reads no texture, and each layer's text is drawn after its shapes.
package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"saucerhunt/internal/arcade/scene"
)

// A Canvas scales the page to fit a window, centred.
type Canvas struct {
	screen, target *ebiten.Image
	scale          float64
	origin         scene.Point // of the page, in pixels

	flat     *ebiten.Shader
	vertices []ebiten.Vertex
	indices  []uint32
	fonts    fonts
	labels   []label
}

const flatShader = `//kage:unit pixels
package main

func Fragment(position vec4, source vec2, color vec4) vec4 { return color }
`

// NewCanvas loads the fonts and the shader.
func NewCanvas() (*Canvas, error) {
	fonts, err := loadFonts()
	if err != nil {
		return nil, err
	}
	flat, err := ebiten.NewShader([]byte(flatShader))
	return &Canvas{fonts: fonts, flat: flat}, err
}

// Begin starts a frame. The backdrop must cover the whole screen, and replaces what was there.
func (c *Canvas) Begin(screen *ebiten.Image, backdrop func()) {
	width, height := float64(screen.Bounds().Dx()), float64(screen.Bounds().Dy())
	c.screen, c.target = screen, screen
	c.scale = min(width/scene.Width, height/scene.Height)
	c.origin = scene.Point{X: math.Round((width - scene.Width*c.scale) / 2), Y: math.Round((height - scene.Height*c.scale) / 2)}
	backdrop()
	c.flushShapes(ebiten.BlendCopy)
}

// Flush ends a layer: what is drawn after it lies over all the text so far. A frame must end with it.
func (c *Canvas) Flush() {
	c.flushShapes(ebiten.BlendSourceOver)
	c.flushText()
}

// Whole returns the window in the page's units. It is larger than the page if its shape differs.
func (c *Canvas) Whole() scene.Rect {
	size := c.screen.Bounds().Size()
	return scene.Rect{X: -c.origin.X / c.scale, Y: -c.origin.Y / c.scale, W: float64(size.X) / c.scale, H: float64(size.Y) / c.scale}
}

// OnPage converts a pixel of the last frame to a point of the page.
func (c *Canvas) OnPage(x, y float64) scene.Point {
	if c.scale == 0 {
		return scene.Point{X: -1, Y: -1}
	}
	return scene.Point{X: (x - c.origin.X) / c.scale, Y: (y - c.origin.Y) / c.scale}
}

// Within calls draw, and keeps what it draws inside the area.
func (c *Canvas) Within(area scene.Rect, draw func()) {
	c.Flush()
	low, high := c.pixel(area.At(0, 0)), c.pixel(area.At(1, 1))
	outer := c.target
	bounds := image.Rect(int(math.Round(low.X)), int(math.Round(low.Y)), int(math.Round(high.X)), int(math.Round(high.Y)))
	if inner, ok := outer.SubImage(bounds).(*ebiten.Image); ok {
		c.target = inner
	}
	draw()
	c.Flush()
	c.target = outer
}

func (c *Canvas) pixel(p scene.Point) scene.Point {
	return scene.Point{X: c.origin.X + p.X*c.scale, Y: c.origin.Y + p.Y*c.scale}
}

// vertex adds a corner and returns its index.
func (c *Canvas) vertex(p scene.Point, color Color) uint32 {
	p = c.pixel(p)
	c.vertices = append(c.vertices, ebiten.Vertex{
		DstX: float32(p.X), DstY: float32(p.Y),
		ColorR: color.R, ColorG: color.G, ColorB: color.B, ColorA: color.A,
	})
	return uint32(len(c.vertices) - 1)
}

// quad joins four vertices that go round it.
func (c *Canvas) quad(a, b, d, e uint32) { c.indices = append(c.indices, a, b, d, a, d, e) }

func (c *Canvas) flushShapes(blend ebiten.Blend) {
	if len(c.indices) > 0 {
		c.target.DrawTrianglesShader32(c.vertices, c.indices, c.flat, &ebiten.DrawTrianglesShaderOptions{Blend: blend})
	}
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
}
