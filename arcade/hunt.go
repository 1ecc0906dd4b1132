package arcade

import (
	"fmt"
	"strings"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/labs/netplay"
	"saucerhunt/weapons"
)

// Watch returns the screen on which the AI plays Saucer Hunt.
func Watch() Screen { return Screen{scene.OpenWatch} }

func (p painter) onlineHunt(o *scene.OnlineHunt) {
	match := o.Match
	field := p.match(match, p.onlineHUDRight(o.Online), 0)
	if o.Status.Phase == netplay.Playing {
		if o.Trial == nil || o.Trial.Practice {
			field.aimingMarks()
		}
		field.waveBanner()
	}
	// The notes go at the bottom of their area, clear of the newest verdicts.
	layout := onlineLayout{middle: field.area, notesAlign: 1, hint: p.app.FiringHint(), apart: "-"}
	room := field.belowLane().Inset(8, 2)
	if p.page().Portrait() {
		room.W = room.W/2 - 8
		layout.notes = room.TakeTop(min(130, room.H-figuresHeight), 0)
	} else {
		layout.notes = room.TakeRight(room.W/4, 0)
		room.W = 190
	}
	layout.figures = room.TakeTop(min(room.H, figuresHeight), 0)

	if truth := o.Truth(); truth != nil {
		saucer := len(field.record.Saucers) - 1
		drawn, radius := match.State.Locate(saucer, match.Clock).ShortOfShip, field.saucerRadius()
		p.truePosition(field.onLane(saucer, drawn), field.onLane(saucer, *truth), radius, radius/2, field.area)
		layout.apart = fmt.Sprintf("%.1f cells", max(drawn-*truth, *truth-drawn).Cells())
	}
	p.online(o.Online, layout)
}

func (p painter) huntViewer(v *scene.HuntViewer) {
	layout := p.viewerLayout(v.Viewer)
	if len(v.Matches) == 1 {
		p.match(v.Matches[0], p.page().W-12, layout.buttonsHeight)
	} else {
		p.sideBySide(v, layout.buttonsHeight)
		layout.caption = rect{}
		if !p.page().Portrait() {
			layout.stateAt.Y = 22
		}
	}
	p.viewer(v.Viewer, layout)
}

// sideBySide draws two games next to each other, or one above the other on a portrait page.
func (p painter) sideBySide(viewer *scene.HuntViewer, below float64) {
	page := p.page()
	room := page.Area().Inset(8, 0)
	room.TakeTop(scene.HUDHeight, 0)
	room.TakeBottom(below, 4)
	p.space()
	p.Text("SIDE BY SIDE", pt(12, 22), displayStyle(16, white.Color(), paint.Left))
	p.clock(viewer.Matches[0].Clock, viewer.Matches[0].Length())
	style := fitted(bodyStyle(min(14, max(12, page.H/40, page.W/70)), white.Color(), paint.Centre), room.W)
	p.Paragraph(viewer.Caption, room.TakeBottom(float64(len(p.Wrap(viewer.Caption, style)))*style.LineHeight()+1, 4), 0, style)

	columns, rows := 2, 1
	if page.Portrait() {
		columns, rows = 1, 2
		room.TakeTop(24, 0) // for the state
	} else if !page.Short() {
		p.legend(viewer.Matches[0].Setup, room.TakeBottom(20, 4))
	}
	for i, match := range viewer.Matches {
		half := room.Cell(i, columns, rows, 8)
		uplink := half.TakeBottom(scene.UplinkHeight(half.H < 280), 2)
		header := half.TakeTop(min(48, half.H/5), 0)
		p.fieldOf(match, half).draw()
		p.uplink(match, uplink)

		line := strings.ToUpper(scene.PolicyLabel(match.Config.Network.Policy)) + "  " + scene.FormatNumber(match.State.Record().Points.Float())
		hue := white
		if lead := match.State.Record().Points - viewer.Matches[1-i].State.Record().Points; lead > 0 {
			line, hue = line+"  +"+scene.FormatNumber(lead.Float()), mint
		}
		p.Text(line, header.At(0.5, 0.6), fitted(displayStyle(min(26, 0.7*header.H), hue.Color(), paint.Centre), header.W))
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
		p.clauses(weapon.Name+" · "+scene.FormatNumber(weapon.Damage)+" pt", cell.At(0, 0.5), fitted(bodyStyle(12, muted.Color(), paint.Left), cell.W))
	}
}
