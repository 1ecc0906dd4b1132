package netplay

import (
	"time"

	"saucerhunt/game/targetrange"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink"
)

// A RangeMirror is the client's copy of a game of the target range.
type RangeMirror struct {
	client *Client
	// earlier and latest are the last two updates, and truth is the last true position, for the overlay.
	earlier, latest, truth protocol.State
	started, peeked        bool
	// glides holds, for each click, the glide of the picture that was clicked on.
	glides []targetrange.Point
	marks  []Mark
}

// A Mark is a shot that has been judged.
type Mark struct {
	targetrange.Verdict
	Click targetrange.Point
	// At is when it appeared, on the clock of its picture.
	At time.Duration
}

// A RangePicture is an immutable snapshot of the target range, for drawing.
type RangePicture struct {
	Now time.Duration
	// Target counts only if it is Present.
	Target  targetrange.Sighting
	Present bool
	// Truth is where the target really is, if the overlay is to show that.
	Truth *targetrange.Point
	Score targetrange.Score
	Marks []Mark

	// sight is what the server can reproduce, in whole ticks. glide is how much further on the Target is drawn.
	sight targetrange.Sight
	glide targetrange.Point
}

func (m *RangeMirror) place(s protocol.State) targetrange.Point {
	return m.client.game.Range.Rules.Inside(s.Sighting().At)
}

func (m *RangeMirror) receiveState(_ time.Duration, state protocol.State) {
	if !m.started {
		m.latest, m.earlier, m.started = state, state, true
	} else if state.Tick > m.latest.Tick {
		m.latest, m.earlier = state, m.latest
	}
}

func (m *RangeMirror) receiveTruth(state protocol.State) {
	if state.Tick >= m.truth.Tick {
		m.truth, m.peeked = state, true
	}
}

func (m *RangeMirror) receiveEvent(now time.Duration, event protocol.Event) {
	shot := m.client.outbox.sentCommand(event.Number)
	if verdict, counts := event.Verdict(); counts && shot != nil {
		glide := m.glides[shot.shot]
		verdict.Target = verdict.Target.Plus(glide)
		m.marks = append(m.marks, Mark{verdict, shot.command.Click().Plus(glide), now})
	}
}

// Look returns the picture for a time. Under prediction the target glides from frame to frame, and otherwise it moves with each update.
func (m *RangeMirror) Look(now time.Duration) RangePicture {
	c := m.client
	p := RangePicture{
		Now: now, Target: targetrange.Sighting{Target: m.latest.Target, At: m.place(m.latest)},
		Present: m.started && m.latest.Target >= c.score.Hits && !c.closed,
		Score:   c.score, Marks: m.marks, sight: targetrange.Sight{Tick: m.latest.Tick},
	}
	if c.game.Netplay.Compensation.Predicts() && c.hasGameClock() && m.earlier.Target == m.latest.Target {
		lag := min(max(0, c.displayTime(now)-time.Duration(m.latest.Tick)*c.game.Tick), c.furthestAhead())
		p.sight.Earlier, p.sight.Ahead = m.latest.Tick-m.earlier.Tick, int(lag/c.game.Tick)
		rules := c.game.Range.Rules
		earlier := m.place(m.earlier)
		latest := m.place(m.latest)
		apart := time.Duration(p.sight.Earlier) * c.game.Tick
		p.Target.At = rules.Extrapolate(earlier, latest, int(apart.Microseconds()), int(lag.Microseconds()))
		p.glide = p.Target.At.Minus(rules.Extrapolate(earlier, latest, p.sight.Earlier, p.sight.Ahead))
	}
	if c.peeking && m.peeked && m.truth.Tick >= m.latest.Tick && !c.closed {
		p.Truth = new(m.place(m.truth))
	}
	return p
}

// Shoot clicks on a picture, and reports whether that was a shot. Follow it with Advance.
// The server knows the target only at whole ticks, so the click is sent as far from that place as it was from the one drawn.
func (m *RangeMirror) Shoot(now time.Duration, on RangePicture, at targetrange.Point) bool {
	c := m.client
	if !on.Present || c.closed || c.Status(now).Phase > Playing || len(m.glides) >= c.game.MostShots() {
		return false
	}
	within := func(l targetrange.Length) int32 { return int32(min(max(l, -protocol.MostClick), protocol.MostClick)) }
	at = at.Minus(on.glide)
	c.outbox.add(now, protocol.Command{Seen: on.sight.Tick, Earlier: on.sight.Earlier, Ahead: on.sight.Ahead, X: within(at.X), Y: within(at.Y)}, uplink.Command[int]{Payload: len(m.glides)})
	m.glides = append(m.glides, on.glide)
	return true
}
