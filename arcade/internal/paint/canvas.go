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
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"saucerhunt/arcade/internal/scene"
)

// A Canvas draws a page that fills a surface.
type Canvas struct {
	fonts   fonts
	surface Surface
	scale   float64 // pixels in a unit of the page
	clip    image.Rectangle

	vertices              []ebiten.Vertex
	indices, spareIndices []uint32
	labels                []Label

	// written has the areas of this frame's text so far, and wasWritten those of the last frame's.
	written, wasWritten []scene.Rect

	layer    int
	reserved []scene.Rect
	optional []optional
}

// optional is something to draw only if its area stays free.
type optional struct {
	area scene.Rect
	draw func()
}

// NewCanvas loads the fonts.
func NewCanvas() (*Canvas, error) {
	fonts, err := loadFonts()
	return &Canvas{fonts: fonts}, err
}

// Begin starts a frame.
func (c *Canvas) Begin(surface Surface, page scene.Page) {
	c.surface, c.clip, c.layer = surface, surface.Bounds(), 0
	c.written, c.wasWritten = c.wasWritten[:0], c.written
	c.scale = float64(c.clip.Dx()) / page.W
}

// Backdrop calls draw, whose shapes must cover the page, and replace what was there.
func (c *Canvas) Backdrop(draw func()) {
	draw()
	c.send(ebiten.BlendCopy)
}

// Reserve marks an area as taken in this layer, so that IfFree draws nothing there. Text reserves its own area.
func (c *Canvas) Reserve(area scene.Rect) { c.reserved = append(c.reserved, area) }

// IfFree calls draw at the end of the layer, unless part of the area is reserved or went to an earlier call.
func (c *Canvas) IfFree(area scene.Rect, draw func()) {
	c.optional = append(c.optional, optional{area, draw})
}

// Flush ends a layer: what is drawn after it lies over all the text so far. A frame must end with it.
func (c *Canvas) Flush() {
	for _, y := range c.optional {
		if !slices.ContainsFunc(c.reserved, y.area.Overlaps) {
			c.Reserve(y.area)
			y.draw()
		}
	}
	c.send(ebiten.BlendSourceOver)
	c.layer++
	c.reserved = c.reserved[:0]
	c.optional = c.optional[:0]
}

// WasText reports whether the last frame had text at a point or just beside it.
func (c *Canvas) WasText(at scene.Point) bool {
	return slices.ContainsFunc(c.wasWritten, func(area scene.Rect) bool { return area.Inset(-6, -3).Contains(at) })
}

// OnPage converts a pixel of the last frame to a point of the page.
func (c *Canvas) OnPage(x, y float64) scene.Point {
	if c.scale == 0 {
		return scene.Point{X: -1, Y: -1}
	}
	return scene.Point{X: x / c.scale, Y: y / c.scale}
}

func (c *Canvas) pixel(p scene.Point) scene.Point {
	return scene.Point{X: p.X * c.scale, Y: p.Y * c.scale}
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

// quad adds a quadrilateral, whose vertices are given in order around it.
func (c *Canvas) quad(a, b, d, e uint32) { c.indices = append(c.indices, a, b, d, a, d, e) }

func (c *Canvas) send(blend ebiten.Blend) {
	if c.clip != c.surface.Bounds() {
		c.cutShapes()
	}
	c.surface.Draw(Batch{Labels: c.labels, Layer: c.layer, canvas: c, blend: blend})
	c.vertices, c.indices, c.labels = c.vertices[:0], c.indices[:0], c.labels[:0]
}
