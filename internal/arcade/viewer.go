package arcade

import (
	"fmt"
	"strings"

	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
	"saucerhunt/weapons"
)

// buttonRow is the height that a viewer takes from the field for its buttons.
const buttonRow = 30

func (p painter) viewer(viewer *scene.Viewer) {
	caption := strings.ToUpper(viewer.Name()) + " · " + viewer.Caption
	switch len(viewer.Matches) {
	case 0:
		p.rangeReel(viewer.Range, caption)
	case 1:
		p.match(viewer.Matches[0], buttonRow)
		p.Text(caption, pt(16, 62), body(12, muted.Color(), paint.Left))
	default:
		p.sideBySide(viewer)
	}
	first := viewer.Reels()[0]
	played, _ := progress(first.Time(), first.Length())
	p.Polygon(paint.Circle(pt(played*scene.Width, 44.5), 5), white.Color())

	state := "speed ×" + scene.Number(viewer.Speed())
	switch {
	case first.Over():
		state = "ENDED"
	case viewer.Paused:
		state = fmt.Sprint("PAUSED · tick ", first.Tick())
	}
	at := pt(scene.Width-16, 62)
	if len(viewer.Matches) > 1 {
		at.Y = 22
	}
	p.Text(state, at, display(13, gold.Color(), paint.Right))
	p.buttons()
}

func (p painter) sideBySide(viewer *scene.Viewer) {
	groundAt := scene.FieldArea().At(0, 1).Y
	for i, match := range viewer.Matches {
		half := box(0, 46, scene.Width, groundAt-46).Cell(i, 2, 1, 4)
		p.fieldOf(match, box(half.X, half.Y+60, half.W, half.H-60)).draw()
		p.uplink(match, box(half.X+8, groundAt+4, half.W-16, 67))

		points, other := match.Course.Record().Points, viewer.Matches[1-i].Course.Record().Points
		at, hue := half.At(0.5, 0).Plus(0, 22), white
		if points > other {
			hue = mint
		}
		p.Text(strings.ToUpper(scene.PolicyLabel(match.Config.Network.Policy)), at, display(16, muted.Color(), paint.Centre))
		width := p.Text(scene.Number(points.Float()), at.Plus(0, 30), fitted(display(34, hue.Color(), paint.Centre), 220))
		if points > other {
			p.Text("+"+scene.Number((points-other).Float()), at.Plus(width/2+12, 30), fitted(display(15, mint.Color(), paint.Left), 100))
		}
	}
	p.Fill(box(scene.Width/2-1, 46, 2, groundAt-46), steel.Color())
	p.Text("SIDE BY SIDE", pt(16, 22), display(18, white.Color(), paint.Left))
	p.clock(viewer.Matches[0].Clock, viewer.Matches[0].Length())
	p.legend(viewer.Matches[0].Setup, 469)
	p.Text(viewer.Caption, pt(scene.Width/2, 493), body(13, white.Color(), paint.Centre))
}

// legend names the weapons' shapes in a row, with their damage.
func (p painter) legend(setup scene.Setup, y float64) {
	const most = 12
	shown := min(len(setup.Weapons), most)
	row := box(0, y, min(scene.Width-24, 150*float64(shown)), 0)
	row.X = (scene.Width - row.W) / 2
	for i, weapon := range setup.Config.Weapons[:shown] {
		cell := row.Cell(i, shown, 1, 4)
		p.glyph(weapons.ID(i), pt(cell.X+10, y), 6, 1)
		p.Text(weapon.Name+" · "+scene.Number(weapon.Damage)+" pt", pt(cell.X+22, y), fitted(body(12, muted.Color(), paint.Left), cell.W-22))
	}
}
