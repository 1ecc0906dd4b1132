package targetrange

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// History is how far back a World remembers.
const History = 5 * time.Second

// A Sighting is a target on one tick. Targets are numbered from 0.
type Sighting struct {
	Target int
	At     Point
}

// A Sight names what a shooter saw: the target of a Tick, drawn so many ticks
// Ahead by its velocity since the tick so many Earlier.
type Sight struct{ Tick, Earlier, Ahead int }

// A Verdict is what a shot came to.
type Verdict struct {
	Hit bool
	// Points are negative for a miss that is penalized.
	Points weapons.Points
	// Target is where the target was taken to be.
	Target Point
}

// A Score sums the verdicts of a game.
type Score struct {
	Points      weapons.Points
	Shots, Hits int
}

// Add counts a verdict.
func (s *Score) Add(v Verdict) {
	s.Points += v.Points
	s.Shots++
	if v.Hit {
		s.Hits++
	}
}

// A World is a game in progress. It places each target, and someone else moves
// it. It is not safe for concurrent use.
type World struct {
	rules  *Rules
	stream chance.Stream
	tick   int
	past   []Sighting // a ring, by tick
	next   Sighting
	// The present target's number is also the number of hits.
	score Score
}

// NewWorld starts a game. Where each target appears depends only on the ID and its number.
func NewWorld(rules *Rules, id game.ID) *World {
	w := &World{rules: rules, stream: chance.OfGame(id.Seed, id.Number), past: make([]Sighting, 2*History/rules.tick+1)}
	w.place()
	w.past[0] = w.next
	return w
}

// anywhere returns a stream's i-th place for a target.
func (r *Rules) anywhere(stream chance.Stream, i uint64) Point {
	across, down := stream.Pair(i)
	within := func(f chance.Fraction, side Length) Length {
		return Length(f.In(chance.Range(int64(r.radius), int64(side-r.radius))))
	}
	return Point{within(across, r.size.X), within(down, r.size.Y)}
}

func (w *World) place() {
	w.next = Sighting{w.score.Hits, w.rules.anywhere(w.stream.OfSaucer(w.score.Hits, chance.Flight), 0)}
}

// Tick returns the present tick.
func (w *World) Tick() int { return w.tick }

// Target returns the target of the present tick. One that is hit stays to the tick's end.
func (w *World) Target() Sighting { return w.at(w.tick) }

// Score returns the game so far.
func (w *World) Score() Score { return w.score }

func (w *World) at(tick int) Sighting { return w.past[tick%len(w.past)] }

// Move says where the present target is to be on the next tick. It reports false
// for a target that has been hit, or a step that is too long or leaves the field.
func (w *World) Move(to Sighting) bool {
	const rounding = 2
	now := w.Target()
	if to.Target != now.Target || to.Target != w.next.Target || w.rules.Inside(to.At) != to.At || to.At.Minus(now.At).Length() > w.rules.step+rounding {
		return false
	}
	w.next = to
	return true
}

// Step goes on to the next tick.
func (w *World) Step() {
	w.tick++
	w.past[w.tick%len(w.past)] = w.next
}

// Shoot judges a click against the target in a sight, which is brought within
// the History. A target can be hit only once.
func (w *World) Shoot(click Point, sight Sight) Verdict {
	remembered := int(History / w.rules.tick)
	tick := min(max(sight.Tick, w.tick-remembered, 0), w.tick)
	seen := w.at(tick)
	if apart := min(sight.Earlier, remembered, tick); apart > 0 && w.at(tick-apart).Target == seen.Target {
		seen.At = w.rules.Extrapolate(w.at(tick-apart).At, seen.At, apart, sight.Ahead)
	}
	verdict := Verdict{Points: -w.rules.penalty, Target: seen.At}
	if seen.Target == w.next.Target {
		verdict.Points, verdict.Hit = w.rules.worth(click.Minus(seen.At).Length())
	}
	if w.score.Add(verdict); verdict.Hit {
		w.place()
	}
	return verdict
}
