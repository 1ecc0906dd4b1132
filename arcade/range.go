package arcade

import (
	"fmt"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game/targetrange"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
)

func (p painter) onlineRange(o *scene.OnlineRange) {
	areas := p.page().Range(0, 0)
	picture := o.Picture
	p.targetRange(o.Game, picture, areas.Room, o.Status.Clock)
	if o.Trial != nil {
		p.caption(o.Trial.Caption, p.onlineHUDRight(o.Online))
	} else if o.Game.Netplay.Overlay {
		p.caption(scene.DescribeWire(o.Game.Network), p.onlineHUDRight(o.Online))
	}
	layout := onlineLayout{middle: areas.Room, notes: areas.Notes, figures: areas.Figures, hint: p.app.AimingHint(), apart: "-"}
	if picture.Truth != nil && picture.Present {
		layout.apart = fmt.Sprintf("%.0f px", picture.Truth.Minus(picture.Target.At).Length().Pixels())
	}
	p.online(o.Online, layout)
}

func (p painter) rangeViewer(v *scene.RangeViewer) {
	layout := p.viewerLayout(v.Viewer)
	above := layout.caption.Y + layout.caption.H - scene.HUDHeight
	p.targetRange(v.Log.Game, v.Log.Picture(), p.page().Range(above, layout.buttonsHeight).Room, v.Log.Time())
	p.viewer(v.Viewer, layout)
}

// targetRange draws the field and the strip above it, at a time of the game.
func (p painter) targetRange(g netplay.Game, picture netplay.RangePicture, room rect, clock time.Duration) {
	config, field := g.Range.Config.Range, scene.RangeField{Rules: g.Range.Rules, Room: room}
	p.space()
	area, radius := field.Area(), max(1.5, field.Scale()*g.Range.Rules.Radius().Pixels())
	p.SharpPolygon([]point{area.At(0, 0), area.At(1, 0), area.At(1, 1), area.At(0, 1)}, slate.Color())
	p.Outline([]point{area.At(0, 0), area.At(1, 0), area.At(1, 1), area.At(0, 1)}, 1, steel.Color())
	p.Clip(area, func() {
		const mostMarks = 24
		for _, mark := range picture.Marks[max(0, len(picture.Marks)-mostMarks):] {
			p.mark(config, field, mark, picture.Now-mark.At, radius)
		}
		if picture.Truth != nil && picture.Present {
			p.truePosition(field.OnPage(picture.Target.At), field.OnPage(*picture.Truth), radius, radius, area)
		}
		if picture.Present {
			p.target(field.OnPage(picture.Target.At), radius, alarm, white, 1)
		}
	})
	var score, targets string
	if config.ShowScore {
		score = scene.FormatNumber(picture.Score.Points.Float())
	}
	if config.ShowTargets {
		targets = fmt.Sprint("targets hit: ", picture.Score.Hits)
	}
	p.score(score, targets, gold)
	if config.ShowTime {
		p.clock(min(clock, g.Length()), g.Length())
	}
}

func (p painter) target(at point, radius float64, ring, between paint.Hue, opacity float64) {
	for i, hue := range []paint.Hue{ring, between, ring, between, ring} {
		p.Polygon(paint.Circle(at, radius*(1-float64(i)/5)), hue.Alpha(opacity))
	}
}

func (p painter) mark(config targetrange.FieldConfig, field scene.RangeField, mark netplay.Mark, age time.Duration, radius float64) {
	length := config.MissMarkMS
	if mark.Hit {
		length = config.HitMarkMS
	}
	t, showing := progress(age, numeric.FromMillis(length))
	if !showing {
		return
	}
	click, text, hue := field.OnPage(mark.Click), scene.FormatNumber(mark.Points.Float()), alarm
	if mark.Hit {
		p.target(field.OnPage(mark.Target), radius, muted, steel, 0.6*(1-t))
		p.Polygon(paint.Circle(click, 2.5), white.Alpha(1-t))
		text, hue = "+"+text, mint
	} else {
		p.Outline(paint.Circle(click, 5+3*t), 1.5, white.Alpha(1-t))
	}
	if mark.Points != 0 && config.ShowScore {
		p.tag(text, click.Plus(0, -min(radius, 40)-10-14*easeOut(t)), field.Area(), displayStyle(18, hue.Alpha(2*(1-t)), paint.Centre))
	}
}

// truePosition outlines the true position of what is drawn somewhere else.
func (p painter) truePosition(drawn, truth point, radiusX, radiusY float64, within rect) {
	p.Line(drawn, truth, 1, gold.Alpha(0.15), gold.Alpha(0.7))
	p.Outline(paint.Ellipse(truth, radiusX, radiusY), 1.8, gold.Color())
	p.tag("true", truth.Plus(0, radiusY+9), within, bodyStyle(12, gold.Color(), paint.Centre))
}
