package arcade

import (
	"fmt"
	"strings"
	"time"

	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
	"saucerhunt/internal/millis"
	"saucerhunt/internal/prose"
	"saucerhunt/netplay"
)

func (p painter) online(o *scene.Online) {
	middle, controls, apart := scene.RangeArea().At(0.5, 0.45), "Click the target, as near to its centre as you can", "-"
	if o.Match == nil {
		p.targetRange(o.Game, o.Range, scene.RangeArea(), o.Status.Clock)
		at, style := pt(scene.Width-54, 22), fitted(body(12, muted.Color(), paint.Right), 370)
		if o.Trial != nil {
			p.Text(o.Trial.Caption, at, style)
		} else if o.Game.Netplay.Overlay {
			p.Text(scene.DescribeWire(o.Game.Network), at, style)
		}
		if o.Range.Truth != nil && o.Range.Present {
			apart = fmt.Sprintf("%.0f px", o.Range.Truth.Minus(o.Range.Target.At).Length().Pixels())
		}
	} else {
		middle, controls = scene.FieldArea().At(0.5, 0.55), p.firing()
		apart = p.onlineHunt(o)
	}
	leave := scene.PauseArea().At(0.5, 0.5)
	p.Line(leave.Plus(-6, -6), leave.Plus(6, 6), 2.5, muted.Color(), muted.Color())
	p.Line(leave.Plus(-6, 6), leave.Plus(6, -6), 2.5, muted.Color(), muted.Color())
	if o.Game.Netplay.Overlay {
		p.overlay(o, apart)
	}
	if warning := o.RewindWarning(); warning != "" {
		// It is left of the range's field, and below the saucers' lane.
		p.Paragraph(warning, pt(16, 192), fitted(body(13, amber.Color(), paint.Left), 130))
	}

	if prompt := o.Prompt(); prompt != "" {
		p.Text(prompt, middle, display(36, white.Color(), paint.Centre))
		p.Text(controls+"  ·  Esc leaves", middle.Plus(0, 66), body(15, white.Color(), paint.Centre))
		return
	}
	switch o.Status.Phase {
	case netplay.Connecting:
		p.Text(prose.Either(o.Trial == nil, "Measuring the latency", "Connecting"), middle, display(22, white.Color(), paint.Centre))
	case netplay.Countdown:
		p.countdown(o.Status.Countdown, middle)
		p.Text(controls+"  ·  Esc leaves", middle.Plus(0, 66), body(15, white.Color(), paint.Centre))
	case netplay.Judging, netplay.Ended:
		p.Text("TIME", middle, display(64, white.Color(), paint.Centre))
	case netplay.Playing:
		if o.Status.Silence > time.Second+o.Game.Tick {
			p.Text("No word from the server", middle, display(22, amber.Color(), paint.Centre))
		}
	}
}

// onlineHunt draws Saucer Hunt, and returns how far the true saucer is from the one drawn.
func (p painter) onlineHunt(o *scene.Online) (apart string) {
	match := o.Match
	field := p.match(match, 0)
	if o.Status.Phase == netplay.Playing {
		if o.Trial == nil || o.Trial.Practice {
			field.coach()
		}
		p.waveBanner(match, field.area)
	}
	truth, saucer := o.Truth(), len(field.record.Saucers)-1
	if truth == nil {
		return "-"
	}
	drawn := match.Course.Locate(saucer, match.Clock).ShortOfShip
	p.ghost(field.onLane(saucer, drawn), field.onLane(saucer, *truth), field.saucerRadius(), 0.5*field.saucerRadius())
	return fmt.Sprintf("%.1f cells", max(drawn-*truth, *truth-drawn).Cells())
}

// overlay names the compensation, and has a switch for the link's figures.
func (p painter) overlay(o *scene.Online, apart string) {
	area := scene.OverlayArea()
	p.panel(area, steel.Color())
	p.keycap(scene.Tab.Label(), area.At(1, 0.5).Plus(-7, 0), muted.Color())
	p.Text("Overlay", area.At(0, 0.5).Plus(9, 0), body(13, white.Color(), paint.Left))
	p.Text("compensation", pt(16, 58), body(11, muted.Color(), paint.Left))
	p.Text(strings.ToUpper(scene.CompensationLabel(o.Game.Netplay.Compensation)), pt(16, 73), display(13, white.Color(), paint.Left))
	if o.Game.PathTooSlow(o.Status.Path) {
		p.Text(fmt.Sprintf("slow path: %.0f ms", millis.Of(o.Status.Path)), pt(16, 91), display(12, amber.Color(), paint.Left))
	}
	if !o.Overlay() {
		return
	}
	ms := func(d time.Duration) string { return fmt.Sprintf("%.0f ms", millis.Of(d)) }
	path, pathHue := "real path", white
	if o.Game.PathTooSlow(o.Status.Path) {
		path, pathHue = "real path: too slow", amber
	}
	rows := []struct {
		label, value string
		hue          paint.Hue
	}{
		{"round trip", ms(o.Status.RoundTrip), white},
		{path, ms(o.Status.Path), pathHue},
		{"clock offset", fmt.Sprintf("%+.1f ms", millis.Of(o.Status.ClockOffset)), white},
		{"true to drawn", apart, gold},
		{"bytes/s down, up", fmt.Sprintf("%d, %d", o.Rate.Down, o.Rate.Up), white},
	}
	const rowHeight = 34
	// It starts below the saucers' lane.
	area.Y, area.H = 184, rowHeight*float64(len(rows))+8
	p.panel(area, steel.Color())
	for i, row := range rows {
		at := pt(area.X+9, area.Y+13+rowHeight*float64(i))
		p.Text(row.label, at, body(11, muted.Color(), paint.Left))
		p.Text(row.value, at.Plus(0, 15), fitted(display(14, row.hue.Color(), paint.Left), area.W-16))
	}
}
