package arcade

import (
	"fmt"
	"math"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
)

// The strip above a game has the score at its left, the clock in its middle, and two lines at its right.
const (
	clockWidth = 76
	upperLine  = 14
	lowerLine  = 32
)

// hud draws the score, streak, time and wave. Its right part ends at right.
func (p painter) hud(match *scene.Match, right float64) {
	record, arcade := match.State.Record(), match.Config.Arcade
	streak, hue := "", muted
	if arcade.Streaks() {
		multiplier := match.Rules.Multiplier(record.Streak)
		streak = fmt.Sprint("×", multiplier, " · streak ", record.Streak)
		if multiplier > 1 {
			hue = gold
		}
	}
	note := p.score(scene.FormatNumber(record.Points.Float()), streak, hue)
	if arcade.Streaks() {
		toNext := float64(record.Streak%arcade.HitsPerMultiplier) / float64(arcade.HitsPerMultiplier)
		if match.Rules.Multiplier(record.Streak) == arcade.MaxMultiplier {
			toNext = 1
		}
		p.bar(box(note.X, note.Y+note.H+1, 90, 2), toNext, gold)
	}
	p.clock(match.Clock, match.Length())
	if arcade.Waves > 1 {
		wave := match.Rules.Wave(max(0, len(record.Saucers)-1)) + 1
		p.clauses(fmt.Sprint("WAVE ", wave), pt(right, upperLine), fitted(displayStyle(14, white.Color(), paint.Right), p.widthRightOfClock(right)))
	}
}

// score draws the points with a note beside them, or on a portrait page below them. It returns the note's area.
func (p painter) score(points, note string, hue paint.Hue) rect {
	at, room := pt(12, 22), (p.page().W-clockWidth)/2-12
	style := displayStyle(15, hue.Color(), paint.Left)
	if p.page().Portrait() {
		p.Text(points, at.Plus(0, -9), fitted(displayStyle(20, white.Color(), paint.Left), room))
		at.Y, style.Size = lowerLine, 12
	} else {
		width := 14 + p.Text(points, at, fitted(displayStyle(28, white.Color(), paint.Left), room/2))
		at.X, room = at.X+width, room-width
	}
	label := p.Place(note, at, fitted(style, room))
	p.Write(label)
	return label.Area
}

// caption draws the lower line at the right of the top strip.
func (p painter) caption(line string, right float64) {
	p.clauses(line, pt(right, lowerLine), fitted(bodyStyle(12, muted.Color(), paint.Right), p.widthRightOfClock(right)))
}

func (p painter) widthRightOfClock(right float64) float64 { return right - (p.page().W+clockWidth)/2 }

func (p painter) clock(now, length time.Duration) {
	left, hue := length-max(now, 0), mint
	if left <= 10*time.Second {
		hue = alarm
	}
	seconds := int(math.Ceil(left.Seconds()))
	p.Text(fmt.Sprintf("%d:%02d", seconds/60, seconds%60), pt(p.page().W/2, 22), fitted(displayStyle(22, hue.Color(), paint.Centre), clockWidth-8))
	played, _ := progress(now, length)
	p.bar(box(0, scene.HUDHeight-3, p.page().W, 3), played, hue)
}
