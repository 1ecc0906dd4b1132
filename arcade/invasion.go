package arcade

import (
	"fmt"
	"strings"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game/invasion"
	"saucerhunt/internal/prose"
	"saucerhunt/weapons"
)

// Stages returns the screen that picks a stage of Options.Campaign.
func Stages() Screen { return Screen{scene.OpenStages} }

// Stage returns the screen before one of them, from 1.
func Stage(number int) Screen { return Screen{scene.OpenStage(number)} }

func (p painter) defence(d *scene.Defence) {
	battle := d.Battle
	sky := p.battle(battle, d.Standing(), p.page().Invasion(len(battle.Config.Weapons)+1, 0), p.page().CornerButton().X-4)
	p.pauseSign()
	switch {
	case d.Paused:
		p.pauseMenu()
	case battle.Over():
		hue := alarm
		if battle.World.Record().Passed {
			hue = mint
		}
		p.announce(battle.Verdict(), "", sky.area, min(56, sky.area.H/4), hue)
	case d.Countdown > 0:
		p.countdown(d.Countdown, p.app.InvasionHint(), sky.area)
	default:
		sky.guides()
	}
}

func (p painter) invasionViewer(v *scene.InvasionViewer) {
	layout := p.viewerLayout(v.Viewer)
	p.battle(v.Battle, "", p.page().Invasion(0, layout.buttonsHeight), p.page().W-12)
	p.viewer(v.Viewer, layout)
}

// battle draws a game of Invasion. The top strip's text, which starts with any standing, ends at right.
func (p painter) battle(battle *scene.Battle, standing string, layout scene.InvasionLayout, right float64) sky {
	s := p.skyOf(battle, layout.Field)
	p.landscape(layout.Field)
	s.draw()

	note := ""
	if cost := battle.Cost.Total; cost > 0 {
		note = "lag −" + scene.FormatPoints(cost)
	}
	p.score(scene.FormatPoints(s.view.Points), note, alarm)
	p.clock(min(battle.Clock, invasion.TimeOf(s.view.Now)), invasion.TimeOf(s.rules.Ticks))
	name, style := strings.ToUpper(battle.Config.Stage().Name), fitted(displayStyle(14, white.Color(), paint.Right), p.widthRightOfClock(right))
	if standing != "" {
		name = p.firstThatFits(style, standing+" · "+name, standing, name)
	}
	p.clauses(name, pt(right, upperLine), style)
	p.caption(scene.DescribeNetcode(battle.Config)+" · "+scene.DescribeStage(battle.Config), right)
	s.lineup(layout.Uplink)
	for i, card := range layout.Cards {
		if i < len(s.rules.Weapons) {
			s.weaponCard(weapons.ID(i), card)
		} else {
			s.shieldCard(card)
		}
	}
	return s
}

// actionCard draws a card's frame, name and key. It returns the place for its sign, and the strip for its gauge.
func (s sky) actionCard(area rect, name, key string, hue paint.Hue, ready, urged bool) (sign point, gauge rect) {
	edge, ink := steel.Color(), muted.Alpha(0.7)
	if ready {
		edge, ink = hue.Alpha(0.7), white.Color()
	}
	s.panel(area, edge)
	if ready && urged {
		s.Polygon(panelShape(area), hue.Alpha(0.3))
		s.Outline(panelShape(area), 2.5, hue.Color())
	}
	room := area.Inset(6, 5)
	gauge = room.TakeBottom(4, 2)
	if area.W < 120 {
		sign = room.TakeTop(room.H-14, 0).At(0.5, 0.5)
		s.Text(name, room.At(0.5, 0.5), fitted(bodyStyle(13, ink, paint.Centre), room.W))
		if key != "" && s.keycapWidth(key) < area.W/2-14 {
			s.keycap(key, pt(area.X+area.W-3, area.Y+12), ink)
		}
		return sign, gauge
	}
	sign = room.TakeLeft(24, 4).At(0.5, 0.5)
	s.keycap(key, room.TakeRight(s.keycapWidth(key), 2).At(1, 0.5), ink)
	s.Text(name, room.At(0, 0.5), fitted(bodyStyle(16, ink, paint.Left), room.W))
	return sign, gauge
}

func (s sky) weaponCard(id weapons.ID, area rect) {
	weapon := &s.rules.Weapons[id]
	reload := invasion.TimeOf(weapon.Reload)
	loaded, _ := progress(s.clock-(invasion.TimeOf(s.view.LoadedAt[id])-reload), reload)
	ready := s.view.Now >= s.view.LoadedAt[id]
	points, target := s.view.Appraise(invasion.Action(id), s.view.Ghost, s.view.Delay[id])
	urged := points > 0 && scene.SuitedWeapon(s.battle.Config, target.Kind) == id
	sign, gauge := s.actionCard(area, weapon.Name, s.app.Prompt(scene.FireAction(id)), hueOf(id), ready, urged)
	s.glyph(id, sign, 7, 0.4+0.6*loaded)
	s.bar(gauge, loaded, hueOf(id))
}

func (s sky) shieldCard(area rect) {
	urged := false
	for i := range s.view.Bombs {
		urged = urged || s.shieldWouldStop(&s.view.Bombs[i])
	}
	sign, gauge := s.actionCard(area, "shield", s.app.ShieldPrompt(), mint, s.view.Charges > 0, urged)
	s.shieldSign(sign, 8, mint.Color())
	for i := range invasion.MostCharges {
		s.bar(gauge.Cell(i, invasion.MostCharges, 1, 3), float64(min(max(s.view.Charges-i, 0), 1)), mint)
	}
}

func (p painter) shieldSign(at point, size float64, color paint.Color) {
	p.Polygon([]point{at.Plus(0, -size), at.Plus(0.85*size, -0.65*size), at.Plus(0.7*size, 0.4*size), at.Plus(0, size), at.Plus(-0.7*size, 0.4*size), at.Plus(-0.85*size, -0.65*size)}, color)
}

// lagTag returns a few words for a command that the network has spoiled.
func lagTag(event invasion.Event, c *invasion.Command) string {
	why := [invasion.Causes]string{invasion.Queueing: "queued", invasion.LateMove: "ship behind", invasion.Latency: "late", invasion.Loss: "lost"}[event.Cause]
	if c.State == invasion.Dropped {
		why = "dropped"
	}
	return fmt.Sprintf("%s%s −%s", prose.Either(event.Saucer < 0, "shield ", ""), why, scene.FormatPoints(event.Points))
}
