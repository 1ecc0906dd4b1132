package arcade

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game"
)

// An uplinkPanel shows commands from left to right: the queue, the gate with its timer, and the wire.
type uplinkPanel struct {
	painter
	match     *scene.Match
	shots     []game.Shot
	area      rect
	gate, end point
	slots     int
	// lastSentAt and freeAt bound the latest gap. lastSentAt is negative if nothing has been sent.
	lastSentAt, freeAt time.Duration
}

const (
	slotWidth    = 36
	overtakeTime = 1500 * time.Millisecond
)

func (p painter) uplink(match *scene.Match, area rect) {
	u := uplinkPanel{painter: p, match: match, shots: match.State.Record().Shots, area: area}
	const row = 44 // the height of the queue, the gate and the wire
	u.gate, u.end = area.At(0.53, 1).Plus(0, -row/2), area.At(1, 1).Plus(-24, -row/2)
	u.slots = int((u.gate.X - area.X - 28) / slotWidth)
	u.lastSentAt, u.freeAt = match.State.Gap()
	p.panel(area, steel.Color())
	if area.H > row {
		u.labels()
	}
	u.queue()
	u.timer()
	u.wire()
	u.flows()
}

// overtake returns the latest overtake, its opacity, and whether it is still shown.
func (u uplinkPanel) overtake() (scene.Overtake, float64, bool) {
	if len(u.match.Overtakes) == 0 {
		return scene.Overtake{}, 0, false
	}
	latest := u.match.Overtakes[len(u.match.Overtakes)-1]
	t, showing := progress(u.match.Clock-latest.At, overtakeTime)
	return latest, 4 * (1 - t), showing
}

func (u uplinkPanel) labels() {
	network, top := u.match.Config.Network, u.area.Y+13
	gap := u.Text(scene.DescribeGap(network), pt(u.gate.X, top), bodyStyle(12, muted.Color(), paint.Centre))
	left := pt(u.area.X+12, top)
	style := fitted(bodyStyle(12, muted.Color(), paint.Left), u.gate.X-gap/2-8-left.X)
	if overtake, opacity, showing := u.overtake(); showing {
		name := func(shot int) string { return u.match.Weapons[u.shots[shot].Weapon].Name }
		style.Color = gold.Alpha(opacity)
		u.Text(u.firstThatFits(style, name(overtake.Shot)+" overtakes "+name(overtake.Passed), "overtaking"), left, style)
	} else {
		policy := scene.PolicyLabel(network.Policy)
		u.Text(u.firstThatFits(style, "Uplink · "+policy+" queue · each shot shows its expected impact", "Uplink · "+policy+" queue", policy+" queue", policy), left, style)
	}
	latency := scene.DescribeWire(network)
	if delay := u.match.PipelineDelay; delay > 0 {
		latency += fmt.Sprintf(" · frames add %.0f ms", delay.Seconds()*1000)
	}
	from, to := u.gate.X+gap/2+8, u.area.X+u.area.W-8
	u.clauses(latency, pt((from+to)/2, top), fitted(bodyStyle(12, muted.Color(), paint.Centre), to-from))
}

func (u uplinkPanel) slot(place float64) rect {
	return box(u.gate.X-20-(place+1)*slotWidth, u.gate.Y-19, slotWidth-3, 38)
}

func (u uplinkPanel) queue() {
	for place := range u.slots {
		u.Fill(u.slot(float64(place)), night.Alpha(0.5))
	}
	// After a send, those behind slide up.
	slid, _ := progress(u.match.Clock-u.lastSentAt, 120*time.Millisecond)
	overtake, opacity, overtaking := u.overtake()
	waiting := u.match.State.Waiting()
	for place, index := range waiting {
		if place == u.slots-1 && len(waiting) > u.slots {
			u.Text("+"+strconv.Itoa(len(waiting)-place), u.slot(float64(place)).At(0.5, 0.5), fitted(displayStyle(12, white.Color(), paint.Centre), slotWidth-6))
			break
		}
		shot, shift := &u.shots[index], 0.0
		if u.match.Rules.QueuedAt(shot) <= u.lastSentAt && place < u.slots-2 {
			shift = 1 - easeOut(slid)
		}
		area, strength := u.slot(float64(place)+shift), 1.0
		if u.match.State.Record().Saucers[shot.Saucer].Gone || u.match.Clock < u.match.Rules.QueuedAt(shot) {
			strength = 0.45
		}
		u.panel(area, hueOf(shot.Weapon).Alpha(strength))
		u.glyph(shot.Weapon, area.At(0.5, 0.32), 7, strength)
		u.Text(impactLabel(u.match.ExpectedImpact(shot)), area.At(0.5, 0.78), fitted(displayStyle(12, white.Alpha(strength), paint.Centre), area.W-2))
		if overtaking && index == overtake.Passed {
			u.overtakeArrow(area.At(0.5, 0).Plus(-slotWidth/2, 3), opacity)
		}
	}
}

func impactLabel(points float64) string {
	if points < 9.95 {
		return strconv.FormatFloat(points, 'f', 1, 64)
	}
	return strconv.FormatFloat(points, 'f', 0, 64)
}

// overtakeArrow draws an arrow over a command that has been overtaken.
func (u uplinkPanel) overtakeArrow(from point, opacity float64) {
	u.Path(paint.Arc(from.Plus(slotWidth*0.6, 0), slotWidth*0.6, 7, -0.25, 0.25), 2, gold.Alpha(opacity))
	tip := from.Plus(slotWidth*1.2, 4)
	u.Polygon([]point{tip, tip.Plus(-5, -6), tip.Plus(3, -8)}, gold.Alpha(opacity))
}

// timer draws a ring that fills while the gap runs.
func (u uplinkPanel) timer() {
	const radius = 16
	gap, elapsed := u.freeAt-u.lastSentAt, u.match.Clock-u.lastSentAt
	if u.lastSentAt < 0 || elapsed >= gap {
		u.Outline(paint.Circle(u.gate, radius), 3, mint.Alpha(0.8))
		u.chevron(u.gate.Plus(1, 0), 1, 5, mint.Color())
		return
	}
	t, _ := progress(elapsed, gap)
	u.Outline(paint.Circle(u.gate, radius), 3, steel.Color())
	u.Path(paint.Arc(u.gate, radius, radius, 0, max(t, 0.02)), 3, amber.Color())
	u.Text(strconv.FormatInt((gap-elapsed).Milliseconds(), 10), u.gate, displayStyle(12, amber.Color(), paint.Centre))
}

func (u uplinkPanel) wire() {
	const afterglow = 350 * time.Millisecond
	start, end := u.gate.Plus(20, 0), u.end.Plus(-20, 0)
	u.Line(start, end, 1.5, steel.Color(), steel.Color())
	u.ship(u.end.Plus(0, -9), 14, 0, 0)
	overtake, _, overtaking := u.overtake()
	for i := range u.shots {
		shot := &u.shots[i]
		age := u.match.Clock - u.match.SentAt(shot)
		arrival, arrives := u.match.Rules.Arrival(shot)
		latency := arrival - u.match.SentAt(shot)
		if t, showing := progress(age, 3*afterglow); !arrives && shot.Outcome != game.Queued && showing {
			// A shot that is lost falls off the wire.
			at := start.Plus(30*easeOut(t), 14*t*t)
			u.glyph(shot.Weapon, at, 7, 0.7*(1-t))
			u.Line(at.Plus(-8, -8), at.Plus(8, 8), 2, alarm.Alpha(1-t), alarm.Alpha(1-t))
		}
		if !arrives || age-afterglow >= latency {
			continue
		}
		across, _ := progress(age, max(latency, 1))
		faded, _ := progress(age-latency, afterglow)
		at := pt(lerp(start.X, end.X-6, across), start.Y)
		u.Line(pt(max(start.X, at.X-140), at.Y), at, 3, paint.Color{}, hueOf(shot.Weapon).Additive(0.9*(1-faded)))
		u.glyph(shot.Weapon, at, 7, 1-faded)
		if overtaking && i == overtake.Shot {
			u.Outline(paint.Circle(at, 13), 2, gold.Alpha(1-faded))
		}
	}
}

// flows says under the wire how the background traffic is faring.
func (u uplinkPanel) flows() {
	var parts []string
	for i, flow := range u.match.State.Record().Flows {
		parts = append(parts, fmt.Sprintf("%s waits %d ms", u.match.Config.Flows[i].Name, flow.Waited.Milliseconds()/int64(max(1, flow.Sent))))
		if waiting := flow.Made - flow.Sent - flow.Dropped; waiting > 2 {
			parts = append(parts, fmt.Sprint(waiting, " queued"))
		}
		if flow.Dropped > 0 {
			parts = append(parts, fmt.Sprint(flow.Dropped, " dropped"))
		}
	}
	u.clauses(strings.Join(parts, " · "), u.gate.Plus(22, 14), fitted(bodyStyle(12, muted.Color(), paint.Left), u.end.X-u.gate.X-36))
}
