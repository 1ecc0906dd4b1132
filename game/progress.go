package game

import (
	"time"

	"saucerhunt/weapons"
)

// A Progress is what a client knows of its game so far, beyond what is in sight.
// Like a View, it holds nothing of the saucer's future, nor of the network's.
type Progress struct {
	Points weapons.Points
	// Streak counts the hits in a row.
	Streak int
	// QueueLength counts the waiting commands and background messages.
	QueueLength int
	// FreeAt is when the gap after the last packet ends, which may be past.
	FreeAt time.Duration
	// Open has the shots that are Queued or Sent, in order of firing. Ended has all the others, in the order in which that became known.
	Open, Ended []SeenShot

	// goodUntil is the tick of the next event that can change it, other than a shot being fired.
	goodUntil Tick
}

// A SeenShot is what a client knows of a shot. One that the network has lost counts as Sent until it should have exploded.
type SeenShot struct {
	Weapon  weapons.ID
	Outcome Outcome
	// Dropped means that it is Lost without having been sent.
	Dropped bool
	Saucer  int
	// Since is when an open shot was fired, if it is Queued, and otherwise when it left the queue.
	Since  time.Duration
	Points weapons.Points

	index shotIndex
}

// A Follower is a player or a policy that is told how its game goes. It must neither change nor keep a Progress past its next choice.
type Follower interface {
	// Follow is called before each Act, or before the choices for each packet.
	Follow(*Progress)
	// End is called after the last tick.
	End(*Progress)
}

// Progress returns the game so far. It belongs to the world, and is brought up to date only by this call.
func (w *World) Progress() *Progress {
	p := &w.progress
	if w.tick < p.goodUntil && len(p.Open)+len(p.Ended) == len(w.record.Shots) {
		return p
	}
	p.goodUntil = min(w.nextSend, w.bullets.next)
	p.Points, p.Streak, p.QueueLength = w.record.Points, w.record.Streak, w.link.Len()
	p.FreeAt, _ = w.link.FreeAt()
	for index := len(p.Open) + len(p.Ended); index < len(w.record.Shots); index++ {
		shot := &w.record.Shots[index]
		p.Open = append(p.Open, SeenShot{Weapon: shot.Weapon, Saucer: int(shot.Saucer), Since: w.rules.Time(shot.Fired), index: shotIndex(index)})
	}
	open := p.Open[:0]
	for _, seen := range p.Open {
		if w.see(&seen); seen.Outcome.Counts() {
			p.Ended = append(p.Ended, seen)
		} else {
			open = append(open, seen)
		}
	}
	p.Open = open
	return p
}

func (w *World) see(seen *SeenShot) {
	r, shot := w.rules, &w.record.Shots[seen.index]
	seen.Outcome, seen.Dropped, seen.Points = shot.Outcome, shot.Dropped(), shot.Points
	if shot.Outcome == Queued || seen.Dropped {
		return
	}
	seen.Since = r.QueuedAt(shot) + shot.Wait
	if missed := r.NearestTick(seen.Since+r.link.Latency()) + r.flightTicks[shot.Weapon]; shot.Outcome == Lost && w.tick < missed {
		seen.Outcome, w.progress.goodUntil = Sent, min(w.progress.goodUntil, missed)
	}
}

// End tells a policy that is a Follower that the game is over.
func (w *World) End() {
	if w.follower != nil {
		w.follower.End(w.Progress())
	}
}
