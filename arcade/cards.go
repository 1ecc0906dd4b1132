package arcade

import (
	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/weapons"
)

// A card is what one weapon's card shows.
type card struct {
	id     weapons.ID
	weapon weapons.Config
	key    string
	status scene.Status
	// flown is how far its bullet has climbed, from 0 to 1.
	flown float64
}

// cards draws each weapon's card. With no match they are all ready.
func (p painter) cards(setup scene.Setup, match *scene.Match, areas []rect) {
	for i, area := range areas {
		c := card{id: weapons.ID(i), weapon: setup.Config.Weapons[i], status: scene.Ready}
		if _, watching := p.app.Screen.(*scene.HuntViewer); !watching {
			c.key = p.app.Prompt(scene.FireAction(c.id))
		}
		if match != nil {
			status, shot := match.Status(c.id)
			c.status = status
			if status == scene.InFlight {
				c.flown, _ = flightProgress(match, shot)
			}
		}
		p.card(c, area)
	}
}

// card shows as much as its area holds: the weapon's shape and state, then its key, its name and its figures.
func (p painter) card(c card, area rect) {
	strength := 1.0
	if c.status == scene.Spent || c.status == scene.NoTarget {
		strength = 0.45
	}
	p.panel(area, hueOf(c.id).Alpha(strength*strength))
	ink, room := white.Alpha(0.3+0.7*strength), area.Inset(5, 3)
	room.W -= 3 // keep clear of the cut corner
	p.statusStrip(c, room.TakeBottom(min(15, room.H/2.4), 1))

	top := room.TakeTop(min(room.H, 23), 0)
	p.glyph(c.id, top.TakeLeft(16, 4).At(0.5, 0.5), min(7, top.H/2), strength)
	if top.H < scene.SmallestText {
		return
	}
	if width := p.keycapWidth(c.key); width <= top.W {
		p.keycap(c.key, top.TakeRight(width, 3).At(1, 0.5), ink)
	}
	damage, name := scene.FormatNumber(c.weapon.Damage), fitted(bodyStyle(15, ink, paint.Left), top.W)
	const shortestName = 40
	switch {
	case room.H >= 30:
		p.Text(c.weapon.Name, top.At(0, 0.5), name)
		p.stats(c.weapon, room, ink, muted.Alpha(0.4+0.6*strength))
	case top.W >= shortestName:
		p.Text(p.firstThatFits(name, c.weapon.Name+" · "+damage+" pt", c.weapon.Name), top.At(0, 0.5), name)
	default:
		p.Text(p.firstThatFits(name, damage, ""), top.At(0, 0.5), name)
	}
}

func (p painter) stats(weapon weapons.Config, area rect, ink, faint paint.Color) {
	for i, stat := range []struct {
		label, short string
		value        float64
	}{{"damage", "dmg", weapon.Damage}, {"speed", "spd", weapon.Speed}, {"blast", "blast", weapon.AoE}} {
		column := area.Cell(i, 3, 1, 2)
		label := fitted(bodyStyle(12, faint, paint.Centre), column.W)
		p.Text(scene.FormatNumber(stat.value), column.At(0.5, 0.25), fitted(displayStyle(13, ink, paint.Centre), column.W))
		p.Text(p.firstThatFits(label, stat.label, stat.short), column.At(0.5, 0.7), label)
	}
}

func (p painter) statusStrip(c card, strip rect) {
	ink := muted.Color()
	switch c.status {
	case scene.Ready:
		ink = night.Color()
		p.Fill(strip, hueOf(c.id).Color())
	case scene.Queued:
		ink = amber.Color()
		p.Fill(strip, amber.Alpha(0.2))
	case scene.InFlight:
		ink = white.Color()
		p.Fill(box(strip.X, strip.Y, strip.W*c.flown, strip.H), hueOf(c.id).Alpha(0.45))
	case scene.Spent, scene.NoTarget:
	}
	if style := fitted(displayStyle(12, ink, paint.Centre), strip.W); strip.H >= style.Size {
		p.Text(p.firstThatFits(style, string(c.status), ""), strip.At(0.5, 0.5), style)
	}
}
