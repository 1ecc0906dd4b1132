package invasion

import (
	"saucerhunt/game"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A Cause is the part of the network that made a command fail.
type Cause uint8

// The causes.
const (
	// Queueing means that it would have been in time but for its wait, or was dropped from the queue.
	Queueing Cause = iota
	// LateMove means that a shot was in time, but the ship had not caught up with its ghost.
	LateMove
	// Latency means that it would have been late with no wait too. That includes jitter.
	Latency
	Loss
	Causes
)

// fail ends a command that has come to nothing, and notes if a shot would have hit but for the network.
func (w *World) fail(number int, state State) {
	c := &w.record.Commands[number]
	c.State = state
	for i := range w.view.Bombs {
		bomb := &w.view.Bombs[i]
		bomb.Shielded = bomb.Shielded && bomb.shield != number
	}
	if c.Action >= w.rules.Shield() || c.Target < 0 {
		return
	}
	target := &w.record.Saucers[c.Target]
	cause, lagged := c.cause(c.Arrived)
	if !lagged && c.X != c.Aim {
		cause, lagged = LateMove, true
	}
	if lagged && target.Hull > 0 {
		w.note(Event{Kind: Lagged, X: c.Aim, Row: target.Row, Command: number, Saucer: c.Target, Points: c.Worth, Cause: cause})
	}
}

// blameQueue notes the shots that are still waiting at the end, and are too late.
func (w *World) blameQueue() {
	for _, number := range w.link.Waiting() {
		if c := &w.record.Commands[number]; c.Action < w.rules.Shield() && c.Target >= 0 && w.view.Now+w.rules.Latency > c.Pressed+c.Slack {
			w.note(Event{Kind: Lagged, X: c.Aim, Row: w.record.Saucers[c.Target].Row, Command: number, Saucer: c.Target, Points: c.Worth, Cause: Queueing})
		}
	}
}

// blameForBomb notes if a shield was pressed for a bomb that has hit, and did not arrive in time.
func (w *World) blameForBomb(bomb Bomb) {
	c := &w.record.Commands[bomb.shield]
	if bomb.shield == 0 || c.Arrived > 0 {
		return
	}
	var cause Cause
	switch {
	case c.Slack < w.rules.Latency:
		cause = Latency
	case c.State == Queued || c.State == Dropped:
		cause = Queueing
	case c.arrives == link.Never:
		cause = Loss
	default:
		cause, _ = c.cause(TickOf(c.arrives))
	}
	w.note(Event{Kind: Lagged, X: CityX(bomb.City), Command: bomb.shield, Saucer: -1, Points: c.Worth, Cause: cause})
}

// cause says why a command that reaches the server on that tick is late, if it is.
func (c *Command) cause(arrives game.Tick) (_ Cause, late bool) {
	delay := arrives - c.Pressed
	switch {
	case c.State == Lost:
		return Loss, true
	case c.State == Dropped:
		return Queueing, true
	case delay <= c.Slack:
		return 0, false
	case delay-TickOf(c.Wait) <= c.Slack:
		return Queueing, true
	}
	return Latency, true
}

// A LagCost is an estimate of what the network took from a game.
type LagCost struct {
	// Moments are the Lagged events that count, in order.
	Moments []Event
	ByCause [Causes]weapons.Points
	Total   weapons.Points
	// Worst is the costliest of the moments, if there are any.
	Worst Event
}

// LagCost adds up the worth of the commands that the network made fail. It leaves out a shot whose
// saucer was destroyed in the end, and a second shot at a saucer once the first would have taken what was left of it.
func (w *World) LagCost() LagCost {
	var cost LagCost
	counted := map[int]weapons.Points{}
	for _, event := range w.record.Events {
		if event.Kind != Lagged {
			continue
		}
		if event.Saucer >= 0 {
			s := &w.record.Saucers[event.Saucer]
			if counted[event.Saucer] >= s.Kind.Build().Points*s.Hull/s.FullHull {
				continue
			}
			counted[event.Saucer] += event.Points
		}
		cost.Moments = append(cost.Moments, event)
		cost.ByCause[event.Cause] += event.Points
		cost.Total += event.Points
		if event.Points > cost.Worst.Points {
			cost.Worst = event
		}
	}
	return cost
}
