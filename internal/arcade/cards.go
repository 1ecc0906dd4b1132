package arcade

import (
	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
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

// cards draws each weapon's card, moved down by so much. With no match they are all ready.
func (p painter) cards(setup scene.Setup, match *scene.Match, down float64) {
	for i, weapon := range setup.Config.Weapons {
		c := card{id: weapons.ID(i), weapon: weapon, status: scene.Ready}
		if _, watching := p.app.Screen.(*scene.Viewer); !watching {
			c.key = p.app.Prompt(scene.FireAction(c.id))
		}
		if match != nil {
			status, shot := match.Status(c.id)
			if c.status = status; status == scene.InFlight {
				c.flown, _ = climbed(match, shot)
			}
		}
		area := scene.CardArea(i, len(setup.Weapons))
		area.Y += down
		p.card(c, area)
	}
}

func (p painter) card(c card, area rect) {
	hue, strength := hueOf(c.id), 1.0
	if c.status == scene.Spent || c.status == scene.NoTarget {
		strength = 0.45
	}
	p.panel(area, hue.At(strength*strength))
	ink := white.At(0.3 + 0.7*strength)
	strip := box(area.X+5, area.Y+area.H-17, area.W-14, 13)
	switch {
	case area.H < 60: // one of very many
		key := p.keycap(c.key, pt(area.X+area.W-4, area.Y+min(area.H/2, 12)), ink)
		p.glyph(c.id, pt(area.X+11, area.Y+min(area.H/2, 12)), 5, strength)
		p.Text(c.weapon.Name, pt(area.X+20, area.Y+min(area.H/2, 12)), fitted(body(10, ink, paint.Left), area.W-26-key))
		if area.H < 34 {
			p.Fill(box(area.X+4, area.Y+area.H-3, area.W-10, 2), statusHue(c).At(strength))
			return
		}
		strip.Y, strip.H = strip.Y+2, 12
	case area.W < 130:
		p.narrowCard(c, area, ink, strength)
	default:
		p.wideCard(c, area, ink, strength)
	}
	p.statusStrip(c, strip)
}

type stat struct{ label, value string }

func statsOf(weapon weapons.Config) []stat {
	return []stat{{"damage", scene.Number(weapon.Damage)}, {"speed", scene.Number(weapon.Speed)}, {"blast", scene.Number(weapon.AoE)}}
}

func (p painter) wideCard(c card, area rect, ink paint.Color, strength float64) {
	p.glyph(c.id, pt(area.X+20, area.Y+17), 8, strength)
	key := p.keycap(c.key, pt(area.X+area.W-8, area.Y+16), ink)
	p.Text(c.weapon.Name, pt(area.X+36, area.Y+16), fitted(display(16, ink, paint.Left), area.W-50-key))
	for i, stat := range statsOf(c.weapon) {
		column := box(area.X+6, area.Y, area.W-12, area.H).Cell(i, 3, 1, 2)
		p.Text(stat.value, column.At(0.5, 0).Plus(0, 37), fitted(display(13, ink, paint.Centre), column.W))
		p.Text(stat.label, column.At(0.5, 0).Plus(0, 50), body(10, muted.At(0.4+0.6*strength), paint.Centre))
	}
}

func (p painter) narrowCard(c card, area rect, ink paint.Color, strength float64) {
	p.glyph(c.id, pt(area.X+13, area.Y+12), 5.5, strength)
	p.keycap(c.key, pt(area.X+area.W-4, area.Y+12), ink)
	p.Text(c.weapon.Name, pt(area.X+6, area.Y+27), fitted(body(11, ink, paint.Left), area.W-12))
	for i, stat := range statsOf(c.weapon) {
		column := box(area.X+3, area.Y, area.W-6, area.H).Cell(i, 3, 1, 1)
		p.Text(stat.value, column.At(0.5, 0).Plus(0, 41), fitted(body(10, ink, paint.Centre), column.W))
		p.Text([]string{"dmg", "spd", "blast"}[i], column.At(0.5, 0).Plus(0, 52), body(8.5, muted.At(0.4+0.6*strength), paint.Centre))
	}
}

func statusHue(c card) paint.Hue {
	switch c.status {
	case scene.Ready:
		return hueOf(c.id)
	case scene.Queued, scene.InFlight:
		return white
	default:
		return steel
	}
}

func (p painter) statusStrip(c card, strip rect) {
	ink := muted.Color()
	switch c.status {
	case scene.Ready:
		ink = night.Color()
		p.Fill(strip, statusHue(c).Color())
	case scene.Queued:
		ink = amber.Color()
		p.Fill(strip, amber.At(0.2))
	case scene.InFlight:
		ink = white.Color()
		p.Fill(box(strip.X, strip.Y, strip.W*c.flown, strip.H), hueOf(c.id).At(0.45))
	case scene.Spent, scene.NoTarget:
	}
	p.Text(string(c.status), strip.At(0.5, 0.5), fitted(display(10, ink, paint.Centre), strip.W))
}
