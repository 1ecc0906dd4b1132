package paint

import (
	"image"
	"math"
	"testing"

	"saucerhunt/arcade/internal/scene"
	"saucerhunt/internal/testkit"
)

// A meter is a Surface that measures what is drawn on it.
type meter struct {
	area, red float64
	low, high scene.Point
}

func (*meter) Bounds() image.Rectangle { return image.Rect(0, 0, 200, 200) }

func (m *meter) Draw(batch Batch) {
	c := batch.canvas
	for i := 0; i < len(c.indices); i += 3 {
		a, b, d := c.vertices[c.indices[i]], c.vertices[c.indices[i+1]], c.vertices[c.indices[i+2]]
		area := math.Abs(float64((b.DstX-a.DstX)*(d.DstY-a.DstY)-(d.DstX-a.DstX)*(b.DstY-a.DstY))) / 2
		m.area, m.red = m.area+area, m.red+area*float64(a.ColorR+b.ColorR+d.ColorR)/3
		m.low = scene.Point{X: min(m.low.X, float64(min(a.DstX, b.DstX, d.DstX))), Y: min(m.low.Y, float64(min(a.DstY, b.DstY, d.DstY)))}
		m.high = scene.Point{X: max(m.high.X, float64(max(a.DstX, b.DstX, d.DstX))), Y: max(m.high.Y, float64(max(a.DstY, b.DstY, d.DstY)))}
	}
}

func TestAClipKeepsThePartOfAShapeInsideItWithItsColours(t *testing.T) {
	c, m := testkit.Must(NewCanvas()), &meter{low: scene.Point{X: 200, Y: 200}}
	c.Begin(m, scene.Page{W: 100, H: 100})
	c.Clip(scene.Rect{X: 10, Y: 20, W: 30, H: 40}, func() {
		c.Gradient(scene.Rect{W: 100, H: 100}, Color{}, Color{R: 1})
		c.Fill(scene.Rect{X: 50, Y: 70, W: 10, H: 10}, Color{R: 1})
	})
	got := []float64{m.low.X, m.low.Y, m.high.X, m.high.Y, m.area, m.red / m.area}
	for i, want := range []float64{20, 40, 80, 120, 60 * 80, 0.4} {
		if math.Abs(got[i]-want) > want/1e4 {
			t.Fatalf("the bounds, area and mean red are %v; the one at %d should be %v", got, i, want)
		}
	}
}

func TestACanvasKnowsWhereItsLastFrameHadText(t *testing.T) {
	c, at := testkit.Must(NewCanvas()), scene.Point{X: 30, Y: 30}
	for frame, want := range []bool{false, true, false} {
		c.Begin(new(meter), scene.Page{W: 100, H: 100})
		if c.WasText(at) != want || c.WasText(at.Plus(0, 40)) {
			t.Errorf("frame %d: text at the point is %v, want %v, and none far below it", frame, c.WasText(at), want)
		}
		if frame == 0 {
			c.Text("word", at, Style{Align: Centre})
		}
		c.Flush()
	}
}
