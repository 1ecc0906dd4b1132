package scene

import (
	"fmt"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/prose"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A Status is what a weapon's card says.
type Status string

// The statuses.
const (
	Ready    Status = "READY"
	Queued   Status = "QUEUED"
	InFlight Status = "IN FLIGHT"
	Spent    Status = "SPENT"
	NoTarget Status = "NO TARGET"
)

// Status returns the state of a weapon and its latest shot. The shot is nil for Ready and NoTarget.
func (m *Match) Status(id weapons.ID) (Status, *game.Shot) {
	if m.State.Ready().Has(id) {
		return Ready, nil
	}
	record := m.State.Record()
	for i := range slices.Backward(record.Shots) {
		switch shot := &record.Shots[i]; {
		case shot.Weapon != id:
		case shot.Outcome == game.Queued:
			return Queued, shot
		case shot.Outcome == game.Sent:
			return InFlight, shot
		case int(shot.Saucer) == len(record.Saucers)-1:
			return Spent, shot
		default:
			return NoTarget, nil
		}
	}
	return NoTarget, nil
}

// SentAt returns when a sent shot left the queue.
func (m *Match) SentAt(shot *game.Shot) time.Duration { return m.Rules.QueuedAt(shot) + shot.Wait }

// ExplodesAt returns when a sent shot reaches the lane.
func (m *Match) ExplodesAt(shot *game.Shot) time.Duration {
	return m.Rules.Time(m.Rules.Explodes(shot) + 1)
}

// EndedAt returns when a finished shot exploded, or when a lost shot left the queue.
// In a network game, an explosion counts only once the server's verdict has arrived.
func (m *Match) EndedAt(shot *game.Shot) time.Duration {
	if shot.Outcome == game.Lost {
		return m.SentAt(shot)
	}
	if m.picture != nil {
		return max(m.ExplodesAt(shot), m.picture.HeardAt(shot))
	}
	return m.ExplodesAt(shot)
}

// ExpectedImpact returns the points that a waiting shot would score if it were sent at once.
// It uses the policy's own view of the shot or its curve, if it has one, and otherwise the weapon's fitted line.
func (m *Match) ExpectedImpact(shot *game.Shot) float64 {
	if m.appraise != nil {
		if m.State.Record().Saucers[shot.Saucer].Gone {
			return 0
		}
		view := game.View{Now: m.tick(), Sighting: m.State.Locate(int(shot.Saucer), m.Rules.Time(m.tick())), InSight: true}
		return m.appraise(&game.Situation{View: view, Time: m.Rules.Time(m.tick()), Latency: m.Lag() - m.PipelineDelay}, shot.Weapon)
	}
	if len(m.Lines) == 0 { // as in a replay of a policy that learned nothing
		return m.Weapons[shot.Weapon].Damage.Float()
	}
	line := m.Lines[shot.Weapon]
	delay := max(0, m.Clock-m.Rules.QueuedAt(shot)).Seconds()
	if !m.Config.Player.LeadLatency {
		delay += m.Network.LatencyMS / 1000
	}
	if curves := m.Needed(m.Config); curves.Curves != nil || curves.Exponentials != nil {
		curve := slices.Concat(curves.Curves, curves.Exponentials)[shot.Weapon]
		return float64(curve.At(time.Duration(delay*float64(time.Second)))) / float64(link.ImpactsPerPoint)
	}
	return max(0, (float64(line.Base)+float64(line.PerSecond)*delay)/float64(link.ImpactsPerPoint))
}

// MissReason says why a shot that is over did not hit, or returns "".
func (m *Match) MissReason(shot *game.Shot) string {
	switch shot.Outcome {
	case game.Miss:
		by := m.State.MissedBy(shot)
		when := "late"
		if by < 0 {
			when = "early"
		}
		if m.hideMissTimes {
			return when
		}
		roundedUp := (by.Abs() + time.Millisecond - 1).Milliseconds()
		return fmt.Sprintf("%s ms %s", FormatNumber(float64(roundedUp)), when)
	case game.Beaten:
		return "wasted"
	case game.Lost:
		return prose.Either(shot.Dropped() && m.picture == nil, "dropped", "lost") // a network client's record does not say which
	default:
		return ""
	}
}
