package game

import (
	"time"

	"saucerhunt/weapons"
)

// A Situation is what a client knows when its policy chooses. A pointer to one is the uplink.Backlog's Observation.
// It holds nothing of the saucer's future, nor of what the network has done or will do to any packet.
//
// Each waiting shot's Ticket has its saucer's number as its Target, and its weapon's damage as its Worth.
type Situation struct {
	// View is of the tick in which the choice is made.
	View
	// Time is that of the choice, since the game began.
	Time time.Duration
	// Latency is the usual one, as far as no compensation hides it.
	Latency time.Duration
	// Streak counts the hits in a row so far.
	Streak int
	// Sent has the commands that have left for the saucer in sight, in order.
	Sent []SentCommand
}

// A SentCommand is one that has left the queue.
type SentCommand struct {
	Weapon weapons.ID
	// At is the time at which it left.
	At time.Duration
}

// observe brings the policy's Situation up to a time in the present tick.
func (w *World) observe(now time.Duration) {
	s := &w.situation
	s.View, s.Time, s.Latency, s.Streak = w.View(), now, w.rules.link.Latency(), w.record.Streak
	if w.follower != nil {
		w.follower.Follow(w.Progress())
	}
}
