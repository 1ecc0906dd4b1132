package arcade

import (
	"fmt"
	"strings"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay"
)

// An onlineLayout is what a game tells the shared drawing of a network game: where text may go, and what it says.
type onlineLayout struct {
	// middle is for announcements, notes for the compensation and warnings, and figures for the overlay's panel.
	middle, notes, figures rect
	// notesAlign places the notes in their area, from 0 at the top to 1 at the bottom.
	notesAlign float64
	// hint says how to play.
	hint string
	// apart is the distance from the true target to the drawn one.
	apart string
}

// onlineHUDRight returns where the top strip's text must end, to leave room for the buttons.
func (p painter) onlineHUDRight(o *scene.Online) float64 {
	if o.Game.Netplay.Overlay {
		return p.page().OverlaySwitch().X - 4
	}
	return p.page().CornerButton().X - 4
}

// online draws what all network games share, over a game that has been drawn.
func (p painter) online(o *scene.Online, layout onlineLayout) {
	leave := p.page().CornerButton().At(0.5, 0.5)
	p.Line(leave.Plus(-6, -6), leave.Plus(6, 6), 2.5, muted.Color(), muted.Color())
	p.Line(leave.Plus(-6, 6), leave.Plus(6, -6), 2.5, muted.Color(), muted.Color())
	if o.Game.Netplay.Overlay {
		p.overlaySwitch(o.Overlay())
	}
	silent := o.Status.Silence > time.Second+o.Game.Tick
	announcing := o.Status.Phase != netplay.Playing || silent
	if !announcing || !layout.notes.Overlaps(layout.middle) {
		p.notes(o, layout.notes, layout.notesAlign)
		p.figures(o, layout.apart, layout.figures)
	}

	hint := layout.hint + " " + p.app.LeavingHint()
	if prompt := o.Prompt(); prompt != "" {
		p.announce(prompt, hint, layout.middle, 36, white)
		return
	}
	switch o.Status.Phase {
	case netplay.Connecting:
		p.announce(prose.Either(o.Trial == nil, "Measuring the latency", "Connecting"), "", layout.middle, 22, white)
	case netplay.Countdown:
		p.countdown(o.Status.Countdown, hint, layout.middle)
	case netplay.Judging, netplay.Ended:
		p.announce("TIME", "", layout.middle, 64, white)
	case netplay.Playing:
		if silent {
			p.announce("No word from the server", "", layout.middle, 22, amber)
		}
	}
}

func (p painter) overlaySwitch(open bool) {
	area, hue := p.page().OverlaySwitch().Inset(0, 6), steel
	if open {
		hue = mint
	}
	p.panel(area, hue.Color())
	area = area.Inset(4, 0)
	if p.app.Device == scene.Keyboard && !p.page().Portrait() {
		key := scene.OverlayKey.Label()
		p.keycap(key, area.TakeRight(p.keycapWidth(key), 2).At(1, 0.5), muted.Color())
	}
	p.Text("Overlay", area.At(0.5, 0.5), fitted(bodyStyle(13, white.Color(), paint.Centre), area.W))
}

// notes names the compensation, and warns if the path is too slow for the game.
func (p painter) notes(o *scene.Online, area rect, align float64) {
	words, hue := "", white
	if o.Game.Netplay.Overlay {
		words = "Compensation: " + strings.ToLower(scene.CompensationLabel(o.Game.Netplay.Compensation)) + ". "
	}
	if warning := o.RewindWarning(); warning != "" {
		words, hue = warning, amber
	} else if o.Game.Netplay.Overlay && o.Game.PathTooSlow(o.Status.Path) {
		words, hue = words+fmt.Sprintf("The real path is too slow: %.0f ms.", numeric.Millis(o.Status.Path)), amber
	}
	p.Paragraph(words, area, align, bodyStyle(12, hue.Color(), paint.Left))
}

const figuresHeight = 104

// figures draws the overlay's panel, if the overlay is open. In a tall area, each figure goes below its name.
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
		cell := area.Inset(7, 4).Cell(i, 1, len(rows), 0)
		label := bodyStyle(12, muted.Color(), paint.Left)
		value := bodyStyle(14, row.hue.Color(), paint.Right)
		if stacked {
			p.Text(row.label, cell.TakeTop(cell.H/2, 0).At(0, 0.55), label)
			value.Align = paint.Left
		} else {
			cell.TakeLeft(p.Text(row.label, cell.At(0, 0.5), label), 4)
		}
		p.Text(row.value, cell.At(float64(value.Align)/2, 0.5), fitted(value, cell.W))
	}
}
