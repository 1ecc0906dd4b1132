package arcade

import (
	"fmt"
	"strconv"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
)

// match draws a game of Saucer Hunt. The top strip's text ends at right, and the height below stays free.
// A study's trial shows nothing of the network.
func (p painter) match(match *scene.Match, right, below float64) field {
	layout := p.page().Hunt(len(match.Weapons), below)
	p.landscape(layout.Field)
	field := p.fieldOf(match, layout.Field)
	field.draw()
	p.hud(match, right)
	if trial := p.app.Trial(); trial != nil {
		p.caption(trial.Caption, right)
		p.Paragraph(p.app.FiringHint(), layout.Uplink, 0.5, bodyStyle(15, muted.Color(), paint.Centre))
	} else {
		p.caption(scene.DescribeNetwork(match.Config.Network), right)
		p.uplink(match, layout.Uplink)
	}
	p.cards(match.Setup, match, layout.Cards)
	return field
}

func (p painter) round(round *scene.Round) {
	match := round.Match
	field := p.match(match, p.page().CornerButton().X-4, 0)
	p.pauseSign()
	switch {
	case round.Paused:
		p.pauseMenu()
	case match.Over():
		p.announce("TIME", "", field.area, 64, white)
	case round.Countdown > 0:
		p.countdown(round.Countdown, p.controls(), field.area)
	default:
		field.aimingMarks()
		field.waveBanner()
	}
}

func (p painter) pauseSign() {
	at := p.page().CornerButton().At(0.5, 0.5)
	p.Fill(box(at.X-6, at.Y-7, 4, 14), muted.Color())
	p.Fill(box(at.X+2, at.Y-7, 4, 14), muted.Color())
}

func (p painter) pauseMenu() {
	p.cover(p.page().Area(), 0.72)
	p.Text("PAUSED", p.app.Screen.Buttons()[0].Area.At(0.5, 0).Plus(0, -26), displayStyle(36, white.Color(), paint.Centre))
	p.buttons()
}

func (p painter) controls() string { return p.app.FiringHint() + " " + p.app.PausingHint() }

// announce puts large words in the middle of an area, and a hint below them. It returns the words' middle.
func (p painter) announce(words, hint string, area rect, size float64, hue paint.Hue) point {
	const hintHeight = 60
	p.cover(area, 0)
	room := area.Inset(12, 0).Centred(area.W, 2*size+hintHeight)
	below := room.TakeBottom(hintHeight, 0)
	p.Text(words, room.At(0.5, 0.5), fitted(displayStyle(size, hue.Color(), paint.Centre), room.W))
	p.Paragraph(hint, below, 0, bodyStyle(15, white.Color(), paint.Centre))
	return room.At(0.5, 0.5)
}

func (p painter) countdown(remaining time.Duration, hint string, area rect) {
	beats := min((remaining-1)/scene.CountdownStep+1, 9)
	left, _ := progress(remaining-(beats-1)*scene.CountdownStep, scene.CountdownStep)
	size := min(54, area.H/4)
	at, radius := p.announce(strconv.Itoa(int(beats)), hint, area, size, white), 0.85*size
	p.Polygon(paint.Circle(at, radius), night.Alpha(0.8))
	p.Path(paint.Arc(at, radius, radius, 0, max(left, 0.01)), 4, mint.Color())
}

func (f field) waveBanner() {
	saucers, match := f.record.Saucers, f.match
	if len(saucers) == 0 {
		return
	}
	wave := match.Rules.Wave(len(saucers) - 1)
	began := match.Rules.Time(saucers[wave*match.Config.Arcade.SaucersPerWave].Appeared)
	if t, showing := progress(match.Clock-began, 1800*time.Millisecond); showing && wave > 0 {
		f.tag(fmt.Sprintf("WAVE %d · FASTER", wave+1), f.area.At(0.5, 0).Plus(0, 18), f.area, displayStyle(22, gold.Alpha(3*(1-t)), paint.Centre))
	}
}
