package arcade

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/internal/prose"
)

func (p painter) stages(s *scene.Stages) {
	layout := p.page().Form()
	p.space()
	p.heading("INVASION", layout.Heading)
	for i, button := range s.Buttons() {
		if i < s.Shown() {
			p.stageTile(s, s.First+i, button, i == s.Focus())
		} else {
			p.button(button, i == s.Focus())
		}
	}
	p.help(layout.Help)
}

func (p painter) stageTile(s *scene.Stages, number int, button scene.Button, focused bool) {
	ink, lit := p.buttonFace(button, focused), gold.Color()
	if focused {
		lit = ink
	}
	room := button.Area.Inset(8, 4).Centred(button.Area.W, 68)
	size := math.Floor(min(17, 0.34*room.H))
	top, stage := room.TakeTop(room.H/2, 0), s.Config.Stages[number-1]
	p.Text(strconv.Itoa(number), top.TakeLeft(1.5*max(size, 12), 2).At(0, 0.5), displayStyle(size, ink, paint.Left))
	p.Text(button.Label, top.At(0, 0.5), fitted(bodyStyle(size, ink, paint.Left), top.W))
	if stage.BossHull > 0 {
		p.boss(stage, room.TakeRight(room.H*1.5, 0).At(0.5, 0.55), 0.6*room.H, p.app.Clock, float64(ink.A))
	}
	radius := min(8, room.H/3)
	p.earnedStars(room.TakeLeft(8.2*radius, 4).At(0.5, 0.5), radius, s.Stars(number), lit, ink.Alpha(0.5))
	if best := s.Progress.Stages[stage.Name].Points; best > 0 {
		p.clauses(scene.FormatNumber(best), room.At(0, 0.5), fitted(bodyStyle(13, ink.Alpha(0.8), paint.Left), room.W))
	}
}

func (p painter) briefing(b *scene.Briefing) {
	layout, stage := b.Layout(), b.Config.Stage()
	p.space()
	style := fitted(bodyStyle(14, mint.Color(), paint.Centre), layout.Heading.W)
	p.clauses(p.firstThatFits(style, b.Title()+" · "+b.Goal(), b.Goal()), layout.Heading.TakeTop(14, 0).At(0.5, 0.5), style)
	p.Text(strings.ToUpper(stage.Name), layout.Heading.At(0.5, 0.5), fitted(displayStyle(min(36, 0.85*layout.Heading.H), white.Color(), paint.Centre), layout.Heading.W))
	p.Paragraph(stage.Hint, layout.Hint, 0.5, bodyStyle(18, gold.Color(), paint.Centre))
	p.Paragraph(scene.DescribeStage(b.Config), layout.Network, 0, bodyStyle(13, muted.Color(), paint.Centre))
	if layout.Legend.H > 0 {
		p.invaderLegend(b.Config, layout.Legend)
	}
	if layout.Lesson.H > 0 {
		p.Paragraph("You steer the outline, and the ship follows as your moves arrive. Stand under the mark ahead of a saucer, and fire when its card lights up.",
			layout.Lesson, 0.5, bodyStyle(16, white.Color(), paint.Centre))
	}
	if layout.Slots.H > 0 {
		p.Text(b.SlotsLine(), layout.Slots.At(0.5, 0.5), fitted(displayStyle(14, white.Color(), paint.Centre), layout.Slots.W))
	}
	p.buttons()
	p.help(layout.Help)
}

// invaderLegend shows each kind of saucer, and what to do about it.
func (p painter) invaderLegend(config campaign.Config, area rect) {
	kinds := []invasion.Kind{invasion.Scout, invasion.Drone, invasion.Carrier, invasion.Bomber}
	if config.Stage().BossHull > 0 {
		kinds = append(kinds, invasion.Boss)
	}
	rows := 1
	if p.page().Portrait() && area.H >= 220 {
		rows = 2
	}
	area = area.Centred(area.W, 150*float64(rows))
	for i, kind := range kinds {
		room := area.Cell(i, (len(kinds)+rows-1)/rows, rows, 6)
		id := scene.SuitedWeapon(config, kind)
		words := [...]string{invasion.Scout: "Scout · fast", invasion.Drone: "Swarm", invasion.Carrier: "Carrier · armoured", invasion.Bomber: "Bomber", invasion.Boss: "Boss"}[kind]
		p.panel(room, steel.Color())
		room = room.Inset(4, 6)
		weapon, name := room.TakeBottom(20, 0), room.TakeBottom(20, 0)
		radius := min(room.W/2.6, room.H/1.3) * min(1, kind.Build().Radius.Cells()/2.4)
		if kind == invasion.Boss {
			p.boss(config.Stage(), room.At(0.5, 0.55), radius, p.app.Clock, 1)
		} else {
			p.invader(kind, room.At(0.5, 0.55), radius, p.app.Clock, 1)
		}
		p.clauses(words, name.At(0.5, 0.5), fitted(bodyStyle(15, white.Color(), paint.Centre), name.W))
		advice := config.Weapons[id].Name + prose.Either(kind == invasion.Bomber || kind == invasion.Boss, " · shield", "")
		line := weapon.Centred(p.Measure(advice, bodyStyle(13, paint.Color{}, paint.Left))+19, weapon.H)
		p.glyph(id, line.TakeLeft(14, 4).At(0.5, 0.5), 5.5, 1)
		p.clauses(advice, line.At(0, 0.5), fitted(bodyStyle(13, hueOf(id).Color(), paint.Left), line.W))
	}
}

func (p painter) debrief(d *scene.Debrief) {
	layout, verdict, hue := d.Layout(), d.Battle.Verdict(), alarm
	if d.Passed() {
		hue = mint
	}
	if d.NewBest {
		verdict += " · NEW BEST"
	}
	p.space()
	top := layout.Heading.TakeTop(0.3*layout.Heading.H, 0)
	p.clauses(verdict+" · "+strings.ToUpper(d.Battle.Config.Stage().Name), top.At(0.5, 0.5), fitted(displayStyle(min(20, top.H), hue.Color(), paint.Centre), top.W))
	room := layout.Heading.Centred(6*layout.Heading.H, layout.Heading.H)
	if d.Stage > 0 {
		earned := min(d.Stars, int(d.Shown/(250*time.Millisecond)))
		p.earnedStars(room.TakeRight(room.W/2, 0).At(0.5, 0.5), min(0.3*room.H, room.W/9), earned, gold.Color(), steel.Color())
	}
	p.Text(scene.FormatPoints(d.Battle.World.View().Points), room.At(0.5, 0.5), fitted(displayStyle(0.75*room.H, white.Color(), paint.Centre), room.W))
	p.Paragraph(d.Summary(), layout.Summary, 0.5, bodyStyle(15, muted.Color(), paint.Centre))
	p.lagPanel(d, layout.Lag)
	p.buttons()
	p.help(layout.Help)
}

// lagPanel shows what lag cost, by cause and by time.
func (p painter) lagPanel(d *scene.Debrief, area rect) {
	hues := [invasion.Causes]paint.Hue{invasion.Queueing: alarm, invasion.LateMove: amber, invasion.Latency: ice, invasion.Loss: magenta}
	names := [invasion.Causes]string{invasion.Queueing: "to the queue", invasion.LateMove: "to late moves", invasion.Latency: "to latency", invasion.Loss: "to loss"}
	columns, worstHeight := int(invasion.Causes), min(40, max(33, area.H/6))
	if p.page().Portrait() {
		columns, worstHeight = 2, 50
	}
	p.panel(area, steel.Color())
	room := area.Inset(12, 6)
	headline := fmt.Sprintf("Lag cost you about %s points", scene.FormatPoints(d.Battle.Cost.Total))
	p.Text(headline, room.TakeTop(min(36, room.H/6), 2).At(0.5, 0.5), fitted(displayStyle(min(22, math.Floor(room.H/7)), white.Color(), paint.Centre), room.W))
	p.Paragraph(d.WorstMoment(), room.TakeBottom(worstHeight, 2), 0.5, bodyStyle(15, gold.Color(), paint.Centre))

	rows := int(invasion.Causes) / columns
	key := room.TakeTop(18*float64(rows), 4)
	for cause, points := range d.Battle.Cost.ByCause {
		cell := key.Cell(cause, columns, rows, 0)
		words, style := scene.FormatPoints(points)+" "+names[cause], bodyStyle(14, hues[cause].Color(), paint.Centre)
		if points == 0 {
			style.Color = muted.Alpha(0.6)
		}
		p.Text(words, cell.At(0.5, 0.5), fitted(style, cell.W-4))
	}

	axis := room.TakeBottom(14, 2)
	length := d.Battle.Length()
	p.rule(axis)
	p.Text("start", axis.At(0, 0.6), bodyStyle(12, muted.Color(), paint.Left))
	p.Text(fmt.Sprintf("%.0f s", length.Seconds()), axis.At(1, 0.6), bodyStyle(12, muted.Color(), paint.Right))
	room.TakeTop(8, 0)
	for _, moment := range d.Battle.Cost.Moments {
		when, _ := progress(invasion.TimeOf(moment.Tick), length)
		top := room.Inset(4, 0).At(when, 1-float64(moment.Points)/float64(d.Battle.Cost.Worst.Points))
		p.Fill(box(top.X-2, top.Y, 4, room.Y+room.H-top.Y), hues[moment.Cause].Alpha(0.9))
		if moment == d.Battle.Cost.Worst {
			p.Outline(paint.Circle(top, 7), 2, gold.Color())
		}
	}
}
