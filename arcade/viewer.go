package arcade

import (
	"strings"

	"saucerhunt/arcade/paint"
	"saucerhunt/arcade/scene"
	"saucerhunt/weapons"
)

func (p painter) viewer(viewer *scene.Viewer) {
	page := p.page()
	below, room := page.H-viewer.ButtonRows().Y, page.Area().Inset(12, 0)
	room.TakeTop(scene.HUDHeight, 6)
	state, style := viewer.State(), display(13, gold.Color(), paint.Right)
	stateAt := room.At(1, 0).Plus(0, 8)
	captions := room.TakeTop(34, 0)
	if page.Upright() {
		captions.Y += 18
	} else {
		captions.W -= p.Measure(state, style) + 12
	}
	switch reel := viewer.Range; len(viewer.Matches) {
	case 0:
		p.targetRange(reel.Game, reel.Picture(), page.Range(captions.Y+captions.H-scene.HUDHeight, below).Room, reel.Time())
	case 1:
		p.match(viewer.Matches[0], page.W-12, below)
	default:
		p.sideBySide(viewer, below)
		if !page.Upright() {
			stateAt.Y = 22
		}
	}
	if len(viewer.Matches) < 2 {
		p.Paragraph(strings.ToUpper(viewer.Name())+" · "+viewer.Caption, captions, 0, body(12, muted.Color(), paint.Left))
	}
	first := viewer.Reels()[0]
	played, _ := progress(first.Time(), first.Length())
	p.Polygon(paint.Circle(pt(played*page.W, scene.HUDHeight-1.5), 5), white.Color())
	p.Text(state, stateAt, style)
	p.buttons()
}

// sideBySide has one game above the other on an upright page.
func (p painter) sideBySide(viewer *scene.Viewer, below float64) {
	page := p.page()
	room := page.Area().Inset(8, 0)
	room.TakeTop(scene.HUDHeight, 0)
	room.TakeBottom(below, 4)
	p.space()
	p.Text("SIDE BY SIDE", pt(12, 22), display(16, white.Color(), paint.Left))
	p.clock(viewer.Matches[0].Clock, viewer.Matches[0].Length())
	style := fitted(body(min(14, max(12, page.H/40, page.W/70)), white.Color(), paint.Centre), room.W)
	p.Paragraph(viewer.Caption, room.TakeBottom(float64(len(p.Wrap(viewer.Caption, style)))*style.LineHeight()+1, 4), 0, style)

	columns, rows := 2, 1
	if page.Upright() {
		columns, rows = 1, 2
		room.TakeTop(24, 0) // for the state
	} else if !page.Low() {
		p.legend(viewer.Matches[0].Setup, room.TakeBottom(20, 4))
	}
	for i, match := range viewer.Matches {
		half := room.Cell(i, columns, rows, 8)
		uplink := half.TakeBottom(scene.UplinkHeight(half.H < 280), 2)
		header := half.TakeTop(min(48, half.H/5), 0)
		p.fieldOf(match, half).draw()
		p.uplink(match, uplink)

		line := strings.ToUpper(scene.PolicyLabel(match.Config.Network.Policy)) + "  " + scene.Number(match.Course.Record().Points.Float())
		hue := white
		if lead := match.Course.Record().Points - viewer.Matches[1-i].Course.Record().Points; lead > 0 {
			line, hue = line+"  +"+scene.Number(lead.Float()), mint
		}
		p.Text(line, header.At(0.5, 0.6), fitted(display(min(26, 0.7*header.H), hue.Color(), paint.Centre), header.W))
	}
}

// legend names the weapons' shapes in a row, with their damage.
func (p painter) legend(setup scene.Setup, area rect) {
	const narrowest, widest = 100, 150
	shown := min(len(setup.Weapons), int(area.W/narrowest))
	area = area.Centred(widest*float64(shown), area.H)
	for i, weapon := range setup.Config.Weapons[:shown] {
		cell := area.Cell(i, shown, 1, 4)
		p.glyph(weapons.ID(i), cell.TakeLeft(20, 0).At(0.5, 0.5), 6, 1)
		p.clauses(weapon.Name+" · "+scene.Number(weapon.Damage)+" pt", cell.At(0, 0.5), fitted(body(12, muted.Color(), paint.Left), cell.W))
	}
}
