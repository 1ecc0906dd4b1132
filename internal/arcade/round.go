package arcade

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
)

func uplinkArea() rect { return box(12, 383, scene.Width-24, 67) }

func networkCaption() point     { return pt(scene.Width-54, 31) }
func networkStyle() paint.Style { return fitted(body(11, muted.Color(), paint.Right), 370) }

// match draws a game of Saucer Hunt, and leaves so much room free below it. A study's trial shows nothing of the network.
func (p painter) match(match *scene.Match, below float64) field {
	area, uplink := scene.FieldArea(), uplinkArea()
	area.H, uplink.Y = area.H-below, uplink.Y-below
	field := p.fieldOf(match, area)
	field.draw()
	p.hud(match)
	if trial := p.app.Trial(); trial != nil {
		p.Text(trial.Caption, networkCaption(), networkStyle())
		p.Text(p.firing(), uplink.At(0.5, 0.5), body(15, muted.Color(), paint.Centre))
	} else {
		p.Text(scene.Describe(match.Config.Network), networkCaption(), networkStyle())
		p.uplink(match, uplink)
	}
	p.cards(match.Setup, match, -below)
	return field
}

func (p painter) round(round *scene.Round) {
	match := round.Match
	field := p.match(match, 0)
	pause := scene.PauseArea().At(0.5, 0.5)
	p.Fill(box(pause.X-6, pause.Y-7, 4, 14), muted.Color())
	p.Fill(box(pause.X+2, pause.Y-7, 4, 14), muted.Color())

	middle := field.area.At(0.5, 0.55)
	switch {
	case round.Paused:
		p.dim(0.72)
		p.Text("PAUSED", pt(middle.X, 160), display(36, white.Color(), paint.Centre))
		p.buttons()
	case match.Over():
		p.Text("TIME", middle, display(64, white.Color(), paint.Centre))
	case round.Countdown > 0:
		p.countdown(round.Countdown, middle)
		p.Text(p.controls(), middle.Plus(0, 66), body(15, white.Color(), paint.Centre))
	default:
		field.coach()
		p.waveBanner(match, field.area)
	}
}

func (p painter) countdown(remaining time.Duration, at point) {
	beats := min((remaining-1)/scene.Beat+1, 9)
	left, _ := progress(remaining-(beats-1)*scene.Beat, scene.Beat)
	p.Polygon(paint.Circle(at, 46), night.At(0.8))
	p.Path(paint.Arc(at, 46, 46, 0, max(left, 0.01)), 4, mint.Color())
	p.Text(strconv.Itoa(int(beats)), at, display(54, white.Color(), paint.Centre))
}

func (p painter) firing() string {
	return fmt.Sprintf("Fire with a card's key, or tap it  ·  %s fires all at once", p.app.Prompt(scene.FireAllAction))
}

func (p painter) controls() string {
	return fmt.Sprintf("%s  ·  %s pauses", p.firing(), p.app.Prompt(scene.PauseAction))
}

// hud is the strip above the field: score, streak, time and wave.
func (p painter) hud(match *scene.Match) {
	record, arcade := match.Course.Record(), match.Config.Arcade
	left := pt(16, 22)
	left.X += 16 + p.Text(scene.Number(record.Points.Float()), left, fitted(display(28, white.Color(), paint.Left), 220))
	if arcade.Streaks() {
		multiplier, hue := match.Rules.Multiplier(record.Streak), muted
		if multiplier > 1 {
			hue = gold
		}
		left.X += 10 + p.Text(fmt.Sprint("×", multiplier), left, display(20, hue.Color(), paint.Left))
		toNext := float64(record.Streak%arcade.HitsPerMultiplier) / float64(arcade.HitsPerMultiplier)
		if multiplier == arcade.MaxMultiplier {
			toNext = 1
		}
		p.Text(fmt.Sprint("streak ", record.Streak), left.Plus(0, -6), body(11, muted.Color(), paint.Left))
		p.bar(box(left.X, left.Y+4, 60, 4), toNext, gold)
	}
	p.clock(match.Clock, match.Length())
	right := pt(scene.Width-54, 14)
	if arcade.Waves > 1 {
		p.Text(fmt.Sprint("WAVE ", match.Rules.Wave(max(0, len(record.Saucers)-1))+1), right, display(14, white.Color(), paint.Right))
	}
}

func (p painter) clock(now, length time.Duration) {
	left, hue := length-max(now, 0), mint
	if left <= 10*time.Second {
		hue = alarm
	}
	seconds := int(math.Ceil(left.Seconds()))
	p.Text(fmt.Sprintf("%d:%02d", seconds/60, seconds%60), pt(scene.Width/2, 22), display(22, hue.Color(), paint.Centre))
	played, _ := progress(now, length)
	p.bar(box(0, 43, scene.Width, 3), played, hue)
}

func (p painter) bar(area rect, share float64, hue paint.Hue) {
	p.Fill(area, steel.At(0.5))
	area.W *= share
	p.Fill(area, hue.Color())
}

func (p painter) waveBanner(match *scene.Match, area rect) {
	saucers := match.Course.Record().Saucers
	if len(saucers) == 0 {
		return
	}
	wave := match.Rules.Wave(len(saucers) - 1)
	began := match.Rules.Time(saucers[wave*match.Config.Arcade.SaucersPerWave].Appeared)
	if t, showing := progress(match.Clock-began, 1800*time.Millisecond); showing && wave > 0 {
		p.Text(fmt.Sprintf("WAVE %d · FASTER", wave+1), area.At(0.5, 0).Plus(0, 22), display(22, gold.At(3*(1-t)), paint.Centre))
	}
}
