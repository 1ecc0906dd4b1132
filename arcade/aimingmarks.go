package arcade

import (
	"math"
	"slices"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/weapons"
)

// aimingMarks shows on the lane where the first few saucers should be when each weapon is fired, lag included.
func (f field) aimingMarks() {
	const coachedSaucers, mostMarks, labelWidth = 4, 6, 30
	ready, saucer := f.match.State.Ready(), len(f.record.Saucers)-1
	if saucer >= coachedSaucers || ready == 0 {
		return
	}
	speed := f.match.State.Locate(saucer, f.match.Clock).Speed
	if speed == 0 { // on a server, it takes two updates to know
		return
	}
	var labels []point
	for i := range f.match.Weapons {
		id := weapons.ID(i)
		lead := min(f.match.Rules.Time(f.match.Rules.FlightTicks(id))+f.match.Lag(), time.Hour)
		mark := f.onLane(saucer, speed.Over(lead))
		if !ready.Has(id) || !f.area.Contains(mark) || len(labels) == mostMarks {
			continue
		}
		label := mark.Plus(0, 34)
		for slices.ContainsFunc(labels, func(other point) bool { return other.Y == label.Y && math.Abs(other.X-label.X) < labelWidth }) {
			label.Y += 15
		}
		labels = append(labels, label)
		f.Line(mark.Plus(0, -10), mark.Plus(0, 26), 1.5, hueOf(id).Color(), hueOf(id).Alpha(0.6))
		f.glyph(id, label, 5.5, 1)
		f.tag(f.app.Prompt(scene.FireAction(id)), label.Plus(-9, 0), f.area, displayStyle(12, hueOf(id).Color(), paint.Right))
	}
	advice := "Fire a weapon as the saucer's centre crosses its mark"
	if labels == nil {
		advice = "At this speed the saucer will be past before a bullet can arrive"
	}
	f.Paragraph(advice, f.area.Inset(12, 4), 0, bodyStyle(15, white.Alpha(0.9), paint.Centre))
}
