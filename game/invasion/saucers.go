package invasion

import (
	"cmp"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// A Kind is a kind of saucer.
type Kind uint8

// The kinds.
const (
	Scout Kind = iota
	Drone      // one of a swarm
	Carrier
	Bomber
	Boss
)

func (k Kind) String() string { return [...]string{"scout", "drone", "carrier", "bomber", "boss"}[k] }

// A Build is what all saucers of a kind share.
type Build struct {
	Radius weapons.Distance
	// Armour comes off the damage of each hit. A saucer's Points are scored in step with the damage to its Hull.
	Hull, Armour, Points weapons.Points

	speed weapons.Distance // a tick
	// stay is how long it flies level, and bombEvery the time between its bombs, or 0.
	stay, bombEvery game.Tick
}

// Build returns the kind's figures. A boss's hull is its stage's.
func (k Kind) Build() Build {
	const tenth, point = weapons.Cell / 10, weapons.Point
	switch k {
	case Scout:
		return Build{Radius: 16 * tenth, Hull: point, Points: 30 * point, speed: 45 * tenth / 10, stay: 54}
	case Drone:
		return Build{Radius: 11 * tenth, Hull: point, Points: 6 * point, speed: 3 * tenth, stay: 66}
	case Carrier:
		return Build{Radius: 28 * tenth, Hull: 8 * point, Armour: point, Points: 100 * point, speed: 22 * tenth / 10, stay: 115}
	case Bomber:
		return Build{Radius: 22 * tenth, Hull: 2 * point, Points: 40 * point, speed: 3 * tenth, stay: 80, bombEvery: 42}
	default:
		return Build{Radius: 5 * weapons.Cell, Armour: point / 2, Points: 600 * point, speed: 3 * tenth, bombEvery: 63}
	}
}

// DiveTicks is how long a saucer can be seen diving in before it can be hit, and climbing away afterwards.
const DiveTicks game.Tick = 14

// A boss turns round at this distance from each edge.
const bossMargin = 10 * weapons.Cell

// A Saucer flies a path that depends only on the stage, the seed and the game's number.
type Saucer struct {
	Kind Kind
	Row  int
	// It flies level, and can be hit, from Enters until before Leaves.
	Enters, Leaves game.Tick
	FullHull, Hull weapons.Points
	// HitAt is the tick of the last hit, or 0.
	HitAt game.Tick

	start, speed weapons.Distance
	nextBomb     game.Tick // 0 if it has none
}

// Enraged reports whether it is a boss that has lost half of its hull, and so bombs more often.
func (s *Saucer) Enraged() bool { return s.Kind == Boss && 2*s.Hull <= s.FullHull }

func (s *Saucer) bombEvery() game.Tick {
	if s.Enraged() {
		return s.Kind.Build().bombEvery * 2 / 3
	}
	return s.Kind.Build().bombEvery
}

// At returns its place and its speed in a tick, at any time.
func (s *Saucer) At(at time.Duration) (x, speed weapons.Distance) {
	return s.after(s.speed * weapons.Distance((at - TimeOf(s.Enters)).Microseconds()) / weapons.Distance(TickLength.Microseconds()))
}

func (s *Saucer) onTick(tick game.Tick) (x, speed weapons.Distance) {
	return s.after(s.speed * weapons.Distance(tick-s.Enters))
}

func (s *Saucer) after(flown weapons.Distance) (x, speed weapons.Distance) {
	if s.Kind != Boss {
		return s.start + flown, s.speed
	}
	const span = Width - 2*bossMargin
	along := (s.start - bossMargin + flown + 2*span) % (2 * span)
	if along < span {
		return bossMargin + along, s.speed
	}
	return bossMargin + 2*span - along, -s.speed
}

// A place is a saucer's in its formation: how far behind the leader, and how many rows above.
type place struct {
	behind weapons.Distance
	above  int
}

// formationOf returns one of a kind's two formations.
func formationOf(kind Kind, second bool) []place {
	const c = weapons.Cell
	switch {
	case kind == Scout && second:
		return []place{{0, 0}, {7 * c, 3}, {14 * c, 6}}
	case kind == Scout:
		return []place{{0, 0}, {9 * c, 0}}
	case kind == Drone && second: // a wedge
		return []place{{0, 0}, {2 * c, 2}, {2 * c, -2}, {4 * c, 0}, {6 * c, 2}, {6 * c, -2}}
	case kind == Drone: // a wave
		return []place{{0, 0}, {5 * c / 2, 1}, {5 * c, 0}, {15 * c / 2, 1}, {10 * c, 0}}
	}
	return []place{{0, 0}}
}

// appendSaucers adds all of a game's, in the order in which they enter.
func (r *Rules) appendSaucers(saucers []Saucer, stream chance.Stream) []Saucer {
	stage := r.Stage
	kinds := slices.Concat(
		slices.Repeat([]Kind{Scout}, stage.Scouts), slices.Repeat([]Kind{Drone}, stage.Swarms),
		slices.Repeat([]Kind{Carrier}, stage.Carriers), slices.Repeat([]Kind{Bomber}, stage.Bombers))
	for i := range kinds {
		draw, _ := stream.Sub(0).Pair(uint64(i))
		j := draw.In(chance.Range(0, int64(i)))
		kinds[i], kinds[j] = kinds[j], kinds[i]
	}
	// The last bomb lands before the end.
	const first, last = 20, 140
	span, pace := int64(r.Ticks-first-last), weapons.Cells(cmp.Or(stage.Pace, 1))
	for i, kind := range kinds {
		own := stream.Sub(1).Sub(uint64(i))
		when, _ := own.Pair(0)
		enters := first + game.Tick((int64(i)*span+when.In(chance.Range(0, span)))/int64(len(kinds)))
		saucers = appendFormation(saucers, kind, enters, pace, own)
	}
	if stage.BossHull > 0 {
		hull, enters := weapons.Points(stage.BossHull)*weapons.Point, r.Ticks/6
		saucers = append(saucers, Saucer{
			Kind: Boss, Row: 35, Enters: enters, Leaves: r.Ticks, FullHull: hull, Hull: hull,
			start: Width / 2, speed: Boss.Build().speed * pace / weapons.Cell, nextBomb: enters + Boss.Build().bombEvery,
		})
	}
	slices.SortStableFunc(saucers, func(a, b Saucer) int { return cmp.Compare(a.Enters, b.Enters) })
	return saucers
}

func appendFormation(saucers []Saucer, kind Kind, enters game.Tick, pace weapons.Distance, stream chance.Stream) []Saucer {
	const margin, firstBomb = 3 * weapons.Cell, 4
	side, shape := stream.Pair(1)
	height, quickness := stream.Pair(2)
	offset, _ := stream.Pair(3)
	build, places := kind.Build(), formationOf(kind, shape.In(chance.Range(0, 1)) == 1)
	speed := build.speed * weapons.Distance(quickness.In(chance.Range(85, 115))) / 100 * pace / weapons.Cell
	length := places[len(places)-1].behind
	stay := min(build.stay, game.Tick((Width-2*margin-length)/speed))

	// It keeps to the outer part of the room that it has, so that the player must move.
	room := Width - 2*margin - length - speed*weapons.Distance(stay)
	start := weapons.Distance(offset.In(chance.Range(-int64(room/5), int64(room/5))))
	if start < 0 {
		start += room
	}
	row, leftwards := int(height.In(chance.Range(16, 27))), side.In(chance.Range(0, 1)) == 1
	for _, p := range places {
		s := Saucer{
			Kind: kind, Row: row + p.above, Enters: enters, Leaves: enters + stay, FullHull: build.Hull, Hull: build.Hull,
			start: margin + length + start - p.behind, speed: speed,
		}
		if leftwards {
			s.start, s.speed = Width-s.start, -speed
		}
		if build.bombEvery > 0 {
			s.nextBomb = enters + firstBomb
		}
		saucers = append(saucers, s)
	}
	return saucers
}
