package arcade

import (
	"strings"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
)

// A viewerLayout places the parts that the viewers of all games share.
type viewerLayout struct {
	// caption is empty if the game draws its own.
	caption rect
	stateAt point
	// buttonsHeight is the room that the buttons take at the bottom of the page.
	buttonsHeight float64
}

func viewerStateStyle() paint.Style { return displayStyle(13, gold.Color(), paint.Right) }

func (p painter) viewerLayout(viewer *scene.Viewer) viewerLayout {
	page := p.page()
	room := page.Area().Inset(12, 0)
	room.TakeTop(scene.HUDHeight, 6)
	layout := viewerLayout{stateAt: room.At(1, 0).Plus(0, 8), buttonsHeight: page.H - viewer.ButtonRows().Y}
	layout.caption = room.TakeTop(34, 0)
	if page.Portrait() {
		layout.caption.Y += 18
	} else {
		layout.caption.W -= p.Measure(viewer.State(), viewerStateStyle()) + 12
	}
	return layout
}

// viewer draws the caption and the controls, over a game that has been drawn.
func (p painter) viewer(viewer *scene.Viewer, layout viewerLayout) {
	if layout.caption.H > 0 {
		p.Paragraph(strings.ToUpper(viewer.Name())+" · "+viewer.Caption, layout.caption, 0, bodyStyle(12, muted.Color(), paint.Left))
	}
	played, _ := progress(viewer.Position())
	p.Polygon(paint.Circle(pt(played*p.page().W, scene.HUDHeight-1.5), 5), white.Color())
	p.Text(viewer.State(), layout.stateAt, viewerStateStyle())
	p.buttons()
}
