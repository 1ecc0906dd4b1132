package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"saucerhunt/arcade/internal/scene"
)

// Clip calls draw, and keeps what it draws inside the area. It cuts the shapes itself, since Ebiten cannot clip on a window's own screen.
func (c *Canvas) Clip(area scene.Rect, draw func()) {
	c.send(ebiten.BlendSourceOver)
	low, high := c.pixel(area.At(0, 0)), c.pixel(area.At(1, 1))
	outer := c.clip
	c.clip = outer.Intersect(image.Rect(int(math.Round(low.X)), int(math.Round(low.Y)), int(math.Round(high.X)), int(math.Round(high.Y))))
	draw()
	c.send(ebiten.BlendSourceOver)
	c.clip = outer
}

// A side of a clip gives how far a vertex lies on its inside.
type side func(v *ebiten.Vertex) float32

// cutShapes cuts the batch's triangles to the clip, by Sutherland and Hodgman's method.
func (c *Canvas) cutShapes() {
	for _, s := range [...]side{
		func(v *ebiten.Vertex) float32 { return v.DstX - float32(c.clip.Min.X) },
		func(v *ebiten.Vertex) float32 { return float32(c.clip.Max.X) - v.DstX },
		func(v *ebiten.Vertex) float32 { return v.DstY - float32(c.clip.Min.Y) },
		func(v *ebiten.Vertex) float32 { return float32(c.clip.Max.Y) - v.DstY },
	} {
		whole := c.indices
		c.indices = c.spareIndices[:0]
		for i := 0; i < len(whole); i += 3 {
			c.addCut([3]uint32(whole[i:]), s)
		}
		c.spareIndices = whole
	}
}

// addCut adds the part of a triangle that is inside one side, which has three corners, or four, or none.
func (c *Canvas) addCut(triangle [3]uint32, inside side) {
	corners := make([]uint32, 0, 4)
	for i, this := range triangle {
		from, to := &c.vertices[this], &c.vertices[triangle[(i+1)%3]]
		depth, nextDepth := inside(from), inside(to)
		if depth >= 0 {
			corners = append(corners, this)
		}
		if (depth >= 0) != (nextDepth >= 0) {
			corners = append(corners, uint32(len(c.vertices)))
			c.vertices = append(c.vertices, between(from, to, depth/(depth-nextDepth)))
		}
	}
	for i := 2; i < len(corners); i++ {
		c.indices = append(c.indices, corners[0], corners[i-1], corners[i])
	}
}

func between(from, to *ebiten.Vertex, share float32) ebiten.Vertex {
	mix := func(a, b float32) float32 { return a + (b-a)*share }
	return ebiten.Vertex{
		DstX: mix(from.DstX, to.DstX), DstY: mix(from.DstY, to.DstY),
		ColorR: mix(from.ColorR, to.ColorR), ColorG: mix(from.ColorG, to.ColorG), ColorB: mix(from.ColorB, to.ColorB), ColorA: mix(from.ColorA, to.ColorA),
	}
}
