package arcade

import (
	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
)

// plate is the shape of every panel and button: a box with two corners cut.
func plate(r rect) []point {
	cut := min(9, r.H/4, r.W/4)
	return []point{r.At(0, 0).Plus(cut, 0), r.At(1, 0), r.At(1, 1).Plus(0, -cut), r.At(1, 1).Plus(-cut, 0), r.At(0, 1), r.At(0, 0).Plus(0, cut)}
}

func (p painter) panel(area rect, edge paint.Color) {
	p.Hard(plate(area), slate.Color())
	p.Outline(plate(area), 1, edge)
}

// keycap draws a key's label in a box that ends at the point, and returns its width.
func (p painter) keycap(label string, at point, color paint.Color) float64 {
	if label == "" {
		return 0
	}
	style := fitted(display(11, color, paint.Centre), 46)
	width := max(17, min(p.Measure(label, style), style.Fit)+8)
	area := box(at.X-width, at.Y-8.5, width, 17)
	p.Fill(area, color.At(0.16))
	p.Text(label, area.At(0.5, 0.5), style)
	return width
}

// buttons draws the screen's buttons.
func (p painter) buttons() {
	for i, button := range p.app.Screen.Buttons() {
		focused := i == p.app.Screen.Focus()
		area, ink := button.Area, white.Color()
		if focused {
			ink = night.Color()
			p.Polygon(plate(area), mint.Color())
		} else {
			p.panel(area, steel.Color())
		}
		size, room := min(16, area.H*0.54), area.W-24
		if button.Value != "" {
			p.buttonValue(button, size, focused)
			room = area.W/2 - 16
		} else if !p.app.UsingPad {
			room -= p.keycap(button.Hotkey.Label(), area.At(1, 0.5).Plus(-9, 0), ink.At(0.75))
		}
		p.Text(button.Label, area.At(0, 0.5).Plus(12, 0), fitted(body(size, ink, paint.Left), room))
	}
}

func (p painter) buttonValue(button scene.Button, size float64, focused bool) {
	area, ink := button.ValueArea(), mint.Color()
	if focused {
		ink = night.Color()
	}
	p.Text(button.Value, area.At(0.5, 0.5), fitted(display(size, ink, paint.Centre), area.W-56))
	if button.Adjustable() {
		p.chevron(area.At(0, 0.5).Plus(14, 0), -1, 5, ink)
		p.chevron(area.At(1, 0.5).Plus(-18, 0), 1, 5, ink)
	}
}

// chevron points right for a direction of 1, and left for -1.
func (p painter) chevron(at point, direction, size float64, color paint.Color) {
	p.Path([]point{at.Plus(-direction*size/2, -size), at.Plus(direction*size/2, 0), at.Plus(-direction*size/2, size)}, size/2.5, color)
}

// help explains the button that has the focus.
func (p painter) help(y float64) {
	if buttons := p.app.Screen.Buttons(); len(buttons) > 0 {
		p.Text(buttons[p.app.Screen.Focus()].Help, pt(scene.Width/2, y), body(14, muted.Color(), paint.Centre))
	}
}

func (p painter) heading(title string) {
	p.Text(title, pt(scene.Width/2, 52), display(30, white.Color(), paint.Centre))
}

func (p painter) dim(opacity float64) {
	p.Flush()
	p.Fill(p.Whole(), night.At(opacity))
}

func (p painter) notice() {
	if p.app.Notice() != "" {
		p.Flush()
		p.panel(box(80, 2, scene.Width-160, 40), amber.Color())
		p.Paragraph(p.app.Notice(), pt(scene.Width/2, 14), fitted(body(12, white.Color(), paint.Centre), scene.Width-190))
	}
}

// form draws a screen that is only a heading and its buttons.
func (p painter) form(heading string) {
	p.heading(heading)
	p.buttons()
	p.help(506)
}
