package arcade

import (
	"math"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
)

// panelShape returns the shape of every panel and button: a box with two corners cut.
func panelShape(r rect) []point {
	cut := min(9, r.H/4, r.W/4)
	return []point{r.At(0, 0).Plus(cut, 0), r.At(1, 0), r.At(1, 1).Plus(0, -cut), r.At(1, 1).Plus(-cut, 0), r.At(0, 1), r.At(0, 0).Plus(0, cut)}
}

func (p painter) panel(area rect, edge paint.Color) {
	p.Reserve(area)
	p.SharpPolygon(panelShape(area), slate.Color())
	p.Outline(panelShape(area), 1, edge)
}

func (p painter) keycapWidth(label string) float64 {
	if label == "" {
		return 0
	}
	return max(18, p.Measure(label, displayStyle(12, paint.Color{}, paint.Centre))+8)
}

// keycap draws a key's label, if it has one, in a box that ends at the point.
func (p painter) keycap(label string, at point, color paint.Color) {
	width := p.keycapWidth(label)
	area := box(at.X-width, at.Y-9, width, 18)
	p.Fill(area, color.Alpha(0.16))
	p.Text(label, area.At(0.5, 0.5), displayStyle(12, color, paint.Centre))
}

// buttons draws the screen's buttons.
func (p painter) buttons() {
	for i, button := range p.app.Screen.Buttons() {
		p.button(button, i == p.app.Screen.Focus())
	}
}

// buttonFace draws a button without its words, and returns their colour.
func (p painter) buttonFace(button scene.Button, focused bool) (ink paint.Color) {
	edge, ink := steel.Color(), white.Color()
	if button.Leading {
		edge = mint.Color()
	}
	p.panel(button.Area, edge)
	switch {
	case button.Barred && focused:
		p.Outline(panelShape(button.Area), 2, muted.Color())
		fallthrough
	case button.Barred:
		ink = muted.Alpha(0.55)
	case button.Checkbox: // which is filled only if it is chosen, so that the focus does not look like a choice
		if button.Chosen {
			ink = night.Color()
			p.Polygon(panelShape(button.Area), gold.Color())
		}
		if focused {
			p.Outline(panelShape(button.Area), 3, mint.Color())
		}
	case focused:
		ink = night.Color()
		p.Polygon(panelShape(button.Area), mint.Color())
	}
	return ink
}

func (p painter) button(button scene.Button, focused bool) {
	ink, valueInk := p.buttonFace(button, focused), mint.Color()
	if focused {
		valueInk = ink
	}
	room := button.Area.Inset(min(12, button.Area.W/12), 0)
	style := bodyStyle(min(16, math.Floor(10+room.W/36)), ink, paint.Left)
	if button.Leading {
		style = displayStyle(math.Floor(0.36*button.Area.H), ink, paint.Left)
	}
	if button.Checkbox {
		p.checkbox(room.TakeRight(14, 2).At(0.5, 0.5), button.Chosen, ink)
	}
	if button.Value != "" {
		p.buttonValue(button, valueInk)
		room.W = button.ValueArea().X - room.X
	} else if key := button.Hotkey.Label(); p.app.Device == scene.Keyboard && p.Fits(button.Label, fitted(style, room.W-p.keycapWidth(key)-3)) {
		p.keycap(key, room.TakeRight(p.keycapWidth(key), 3).At(1, 0.5), ink.Alpha(0.75))
	}
	if p.Fits(button.Label, fitted(style, room.W)) {
		p.Text(button.Label, room.At(0, 0.5), fitted(style, room.W))
	} else {
		p.Paragraph(button.Label, room, 0.5, style)
	}
}

func (p painter) checkbox(at point, ticked bool, ink paint.Color) {
	if ticked {
		p.Path([]point{at.Plus(-6, 0), at.Plus(-2, 5), at.Plus(6, -6)}, 3, ink)
	} else {
		p.Outline([]point{at.Plus(-6, -6), at.Plus(6, -6), at.Plus(6, 6), at.Plus(-6, 6)}, 1.5, ink.Alpha(0.7))
	}
}

func (p painter) buttonValue(button scene.Button, ink paint.Color) {
	area := button.ValueArea().Inset(4, 0)
	if button.Adjustable() {
		p.chevron(area.TakeLeft(18, 0).At(0.5, 0.5), -1, 5, ink)
		p.chevron(area.TakeRight(18, 0).At(0.3, 0.5), 1, 5, ink)
	}
	p.Paragraph(button.Value, area, 0.5, displayStyle(16, ink, paint.Centre))
}

// chevron points right for a direction of 1, and left for -1.
func (p painter) chevron(at point, direction, size float64, color paint.Color) {
	p.Path([]point{at.Plus(-direction*size/2, -size), at.Plus(direction*size/2, 0), at.Plus(-direction*size/2, size)}, size/2.5, color)
}

func (p painter) bar(area rect, share float64, hue paint.Hue) {
	p.Fill(area, steel.Alpha(0.5))
	area.W *= share
	p.Fill(area, hue.Color())
}

// help explains the button that has the focus, if the page has room for that.
func (p painter) help(area rect) {
	if buttons := p.app.Screen.Buttons(); area.H > 0 && p.app.Screen.Focus() < len(buttons) {
		p.Paragraph(buttons[p.app.Screen.Focus()].Help, area, 0.5, bodyStyle(14, muted.Color(), paint.Centre))
	}
}

func (p painter) heading(title string, area rect) {
	p.Text(title, area.At(0.5, 0.5), displayStyle(min(30, 0.8*area.H), white.Color(), paint.Centre))
}

// cover starts a layer that dims an area. Tags beneath it are hidden.
func (p painter) cover(area rect, opacity float64) {
	p.Reserve(area)
	p.Flush()
	p.Fill(area, night.Alpha(opacity))
}

func (p painter) notice() {
	if p.app.Notice() == "" {
		return
	}
	room := p.page().Area().Inset(6, 2).Centred(800, p.page().H)
	style := fitted(bodyStyle(13, white.Color(), paint.Centre), room.W-20)
	area := room.TakeTop(float64(len(p.Wrap(p.app.Notice(), style)))*style.LineHeight()+17, 0)
	p.cover(area, 0)
	p.panel(area, amber.Color())
	p.Paragraph(p.app.Notice(), area.Inset(10, 8), 0.5, style)
}

// form draws a screen that is only a heading and its buttons.
func (p painter) form(heading string) {
	layout := p.page().Form()
	p.space()
	p.heading(heading, layout.Heading)
	p.buttons()
	p.help(layout.Help)
}
