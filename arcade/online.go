package arcade

import (
	"fmt"
	"strings"
	"time"

	"saucerhunt/arcade/paint"
	"saucerhunt/arcade/scene"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay"
)

// A stage is a server's game as it was drawn, with the room that it has left for words.
type stage struct {
	middle, notes, figures rect
	hint                   string
	// apart is how far the true target is from the one drawn.
	apart string
}

func (p painter) online(o *scene.Online) {
	corner := p.page().Corner()
	right := corner.X - 4
	if o.Game.Netplay.Overlay {
		right = p.page().OverlaySwitch().X - 4
	}
	var s stage
	if o.Match == nil {
		s = p.onlineRange(o, right)
	} else {
		s = p.onlineHunt(o, right)
	}
	leave := corner.At(0.5, 0.5)
	p.Line(leave.Plus(-6, -6), leave.Plus(6, 6), 2.5, muted.Color(), muted.Color())
	p.Line(leave.Plus(-6, 6), leave.Plus(6, -6), 2.5, muted.Color(), muted.Color())
	if o.Game.Netplay.Overlay {
		p.overlaySwitch(o.Overlay())
	}
	silent := o.Status.Silence > time.Second+o.Game.Tick
	if free := o.Status.Phase == netplay.Playing && !silent; free || !s.notes.Overlaps(s.middle) {
		p.notes(o, s.notes)
		p.figures(o, s.apart, s.figures)
	}

	hint := s.hint + " " + p.app.LeavingHint()
	if prompt := o.Prompt(); prompt != "" {
		p.announce(prompt, hint, s.middle, 36, white)
		return
	}
	switch o.Status.Phase {
	case netplay.Connecting:
		p.announce(prose.Either(o.Trial == nil, "Measuring the latency", "Connecting"), "", s.middle, 22, white)
	case netplay.Countdown:
		p.countdown(o.Status.Countdown, hint, s.middle)
	case netplay.Judging, netplay.Ended:
		p.announce("TIME", "", s.middle, 64, white)
	case netplay.Playing:
		if silent {
			p.announce("No word from the server", "", s.middle, 22, amber)
		}
	}
}

func (p painter) onlineRange(o *scene.Online, right float64) stage {
	layout := p.page().Range(0, 0)
	s := stage{layout.Room, layout.Notes, layout.Figures, p.app.AimingHint(), "-"}
	p.targetRange(o.Game, o.Range, layout.Room, o.Status.Clock)
	if o.Trial != nil {
		p.caption(o.Trial.Caption, right)
	} else if o.Game.Netplay.Overlay {
		p.caption(scene.DescribeWire(o.Game.Network), right)
	}
	if o.Range.Truth != nil && o.Range.Present {
		s.apart = fmt.Sprintf("%.0f px", o.Range.Truth.Minus(o.Range.Target.At).Length().Pixels())
	}
	return s
}

func (p painter) onlineHunt(o *scene.Online, right float64) stage {
	match := o.Match
	field := p.match(match, right, 0)
	if o.Status.Phase == netplay.Playing {
		if o.Trial == nil || o.Trial.Practice {
			field.coach()
		}
		field.waveBanner()
	}
	s, room := stage{middle: field.area, hint: p.app.FiringHint(), apart: "-"}, field.belowLane().Inset(8, 2)
	if p.page().Upright() {
		room.W = room.W/2 - 8
		s.notes = room.TakeTop(min(130, room.H-figuresHeight), 0)
	} else {
		s.notes, room.W = room.TakeRight(room.W/4, 0), 190
	}
	s.figures = room.TakeTop(min(room.H, figuresHeight), 0)

	if truth, saucer := o.Truth(), len(field.record.Saucers)-1; truth != nil {
		drawn, radius := match.Course.Locate(saucer, match.Clock).ShortOfShip, field.saucerRadius()
		p.ghost(field.onLane(saucer, drawn), field.onLane(saucer, *truth), radius, radius/2, field.area)
		s.apart = fmt.Sprintf("%.1f cells", max(drawn-*truth, *truth-drawn).Cells())
	}
	return s
}

func (p painter) overlaySwitch(open bool) {
	area, hue := p.page().OverlaySwitch().Inset(0, 6), steel
	if open {
		hue = mint
	}
	p.panel(area, hue.Color())
	if area = area.Inset(4, 0); p.app.Device == scene.Keyboard && !p.page().Upright() {
		key := scene.OverlayKey.Label()
		p.keycap(key, area.TakeRight(p.keycapWidth(key), 2).At(1, 0.5), muted.Color())
	}
	p.Text("Overlay", area.At(0.5, 0.5), fitted(body(13, white.Color(), paint.Centre), area.W))
}

// notes name the compensation, and say if the path is too slow for the game.
func (p painter) notes(o *scene.Online, area rect) {
	words, hue := "", white
	if o.Game.Netplay.Overlay {
		words = "Compensation: " + strings.ToLower(scene.CompensationLabel(o.Game.Netplay.Compensation)) + ". "
	}
	if warning := o.RewindWarning(); warning != "" {
		words, hue = warning, amber
	} else if o.Game.Netplay.Overlay && o.Game.PathTooSlow(o.Status.Path) {
		words, hue = words+fmt.Sprintf("The real path is too slow: %.0f ms.", numeric.Millis(o.Status.Path)), amber
	}
	// In the sky they keep low, clear of the newest verdicts.
	above := 0.0
	if o.Match != nil {
		above = 1
	}
	p.Paragraph(words, area, above, body(12, hue.Color(), paint.Left))
}

const figuresHeight = 104

// figures is the overlay's panel, if that is open. Where it is narrow, each figure goes below its name.
func (p painter) figures(o *scene.Online, apart string, area rect) {
	if !o.Overlay() {
		return
	}
	ms := func(d time.Duration) string { return fmt.Sprintf("%.0f ms", numeric.Millis(d)) }
	pathHue := white
	if o.Game.PathTooSlow(o.Status.Path) {
		pathHue = amber
	}
	rows := []struct {
		label, value string
		hue          paint.Hue
	}{
		{"round trip", ms(o.Status.RoundTrip), white},
		{"real path", ms(o.Status.Path), pathHue},
		{"clock offset", fmt.Sprintf("%+.1f ms", numeric.Millis(o.Status.ClockOffset)), white},
		{"true to drawn", apart, gold},
		{"bytes/s ↓ ↑", fmt.Sprintf("%d, %d", o.Rate.Down, o.Rate.Up), white},
	}
	const stackedHeight = 180
	stacked := area.H >= stackedHeight
	area.H = min(area.H, stackedHeight)
	p.panel(area, steel.Color())
	for i, row := range rows {
		cell, label, value := area.Inset(7, 4).Cell(i, 1, len(rows), 0), body(12, muted.Color(), paint.Left), body(14, row.hue.Color(), paint.Right)
		if stacked {
			p.Text(row.label, cell.TakeTop(cell.H/2, 0).At(0, 0.55), label)
			value.Align = paint.Left
		} else {
			cell.TakeLeft(p.Text(row.label, cell.At(0, 0.5), label), 4)
		}
		p.Text(row.value, cell.At(float64(value.Align)/2, 0.5), fitted(value, cell.W))
	}
}
