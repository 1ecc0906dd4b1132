package netplay

import (
	"time"

	"saucerhunt/game/targetrange"
	"saucerhunt/netplay/internal/protocol"
)

// A RangeMirror is the target range as its client has heard of it.
type RangeMirror struct {
	client *Client
	// These are the last two updates and the last truth.
	earlier, latest, truth protocol.State
	started, peeked        bool
	clicks                 int
	marks                  []Mark
}

// A Mark is a shot that has been judged.
type Mark struct {
	targetrange.Verdict
	Click targetrange.Point
	// At is when it appeared, on the clock of its picture.
	At time.Duration
}

// A RangePicture is what to draw of the target range. It stays as it is.
type RangePicture struct {
	Now time.Duration
	// Target counts only if it is Present.
	Target  targetrange.Sighting
	Present bool
	// Truth is where the target really is, if the overlay is to show that.
	Truth *targetrange.Point
	Score targetrange.Score
	Marks []Mark

	sight targetrange.Sight
}

func (m *RangeMirror) place(s protocol.State) targetrange.Point {
	return m.client.game.Range.Rules.Inside(s.Sighting().At)
}

func (m *RangeMirror) hearState(_ time.Duration, state protocol.State) {
	if !m.started {
		m.latest, m.earlier, m.started = state, state, true
	} else if state.Tick > m.latest.Tick {
		m.latest, m.earlier = state, m.latest
	}
}

func (m *RangeMirror) hearTruth(state protocol.State) {
	if state.Tick >= m.truth.Tick {
		m.truth, m.peeked = state, true
	}
}

func (m *RangeMirror) hearEvent(now time.Duration, event protocol.Event) {
	shot := m.client.outbox.numbered(event.Number)
	if verdict, counts := event.Verdict(); counts && shot != nil {
		m.marks = append(m.marks, Mark{verdict, shot.command.Click(), now})
	}
}

// Look returns the picture for a time. The target moves in steps, so prediction goes ahead by whole ticks.
func (m *RangeMirror) Look(now time.Duration) RangePicture {
	c := m.client
	p := RangePicture{
		Now: now, Target: targetrange.Sighting{Target: m.latest.Target, At: m.place(m.latest)},
		Present: m.started && m.latest.Target >= c.score.Hits && !c.gone,
		Score:   c.score, Marks: m.marks, sight: targetrange.Sight{Tick: m.latest.Tick},
	}
	if c.game.Netplay.Compensation.Predicts() && c.timed() && m.earlier.Target == m.latest.Target {
		lag := min(c.shown(now)-time.Duration(m.latest.Tick)*c.game.Tick, c.furthestAhead())
		p.sight.Earlier, p.sight.Ahead = m.latest.Tick-m.earlier.Tick, max(0, int(lag/c.game.Tick))
		p.Target.At = c.game.Range.Rules.Extrapolate(m.place(m.earlier), p.Target.At, p.sight.Earlier, p.sight.Ahead)
	}
	if c.peeking && m.peeked && m.truth.Tick >= m.latest.Tick && !c.gone {
		p.Truth = new(m.place(m.truth))
	}
	return p
}

// Shoot clicks on a picture, and reports whether that was a shot. Follow it with Advance.
func (m *RangeMirror) Shoot(now time.Duration, on RangePicture, at targetrange.Point) bool {
	c := m.client
	if !on.Present || c.gone || c.Status(now).Phase > Playing || m.clicks >= c.game.MostShots() {
		return false
	}
	within := func(l targetrange.Length) int32 { return int32(min(max(l, -protocol.MostClick), protocol.MostClick)) }
	c.outbox.add(now, m.clicks, protocol.Command{Seen: on.sight.Tick, Earlier: on.sight.Earlier, Ahead: on.sight.Ahead, X: within(at.X), Y: within(at.Y)})
	m.clicks++
	return true
}
