package game

import (
	"cmp"
	"math"
	"slices"
	"time"

	"saucerhunt/weapons"
)

// A Solo is a lone weapon that is fired at every saucer as soon as an Alarm
// with this Lead would ring. Its rules must report IsSolo.
type Solo struct {
	Rules *Rules
	Lead  time.Duration
}

// IsSolo reports whether there is one weapon, whose commands never wait and are
// all delayed alike, so that what becomes of a saucer depends on its flight alone.
func (r *Rules) IsSolo() bool {
	return len(r.weapons) == 1 && r.link.plain && r.link.queue.Gap <= r.Time(r.respawn)
}

// A SoloScore is what a World's Record would add up to.
type SoloScore struct {
	// Shots leaves out those still open at the end.
	Shots, Hits int32
	Points      weapons.Points
	// OnlyOpen means that there is no shot, but that a command was sent.
	OnlyOpen bool
}

// Solos plays one game under many solos. It needs no queue and no events, and
// does once whatever several solos have in common. It is not safe for concurrent use.
type Solos struct {
	lanes   []lane // sorted, so that those of one aim are together
	flights flights
	bursts  []burst // by saucer, for the present aim
	scores  []SoloScore
}

// An aim is when a solo fires, and how many ticks later its bullet explodes.
type aim struct {
	lead  time.Duration
	after Tick
}

type lane struct {
	aim
	rules *Rules
	solo  int
}

// A burst is the explosion of the bullet fired at one saucer.
type burst struct {
	// age is the saucer's at that moment, or one that no game reaches if nothing is fired.
	age Tick
	// cut is how many ticks the saucer has left then, and span how many it has in all.
	cut, span Tick
	fired     Tick
	// offset is beyond any reach if the saucer is gone.
	offset weapons.Distance
	// legs are the flight's from the one flown at that moment, and toShip the flight's own.
	legs   []leg
	toShip weapons.Distance
}

func (b *burst) wasFired() bool { return b.fired <= b.span }

// NewSolos prepares one or more solos, whose rules must have the same Sky.
func NewSolos(solos []Solo) *Solos {
	s := &Solos{scores: make([]SoloScore, len(solos))}
	for i, solo := range solos {
		r := solo.Rules
		if !r.IsSolo() || r.sky != solos[0].Rules.sky {
			panic("game: NewSolos needs solo rules under one sky")
		}
		s.lanes = append(s.lanes, lane{aim{solo.Lead, r.Explodes(&Shot{Launch: r.slots[0].launch})}, r, i})
	}
	slices.SortFunc(s.lanes, func(a, b lane) int { return cmp.Or(cmp.Compare(a.lead, b.lead), cmp.Compare(a.after, b.after)) })
	return s
}

// Play returns each solo's score in the game. The slice is good until the next call.
func (s *Solos) Play(id ID) []SoloScore {
	s.flights.start(&s.lanes[0].rules.sky, id)
	for i := range s.lanes {
		l := &s.lanes[i]
		switch {
		case i == 0 || l.lead != s.lanes[i-1].lead || len(s.bursts) > len(s.flights.kept):
			s.bursts = s.bursts[:0]
		case l.after != s.lanes[i-1].after:
			explode(s.bursts, s.flights.sky.clock, l.after)
		}
		var game soloGame
		for game.play(l.rules, s.bursts); game.appears < l.rules.sky.ticks; game.play(l.rules, s.bursts) {
			s.addBursts(l.aim, l.rules.respawn, l.rules.sky.ticks-game.appears)
		}
		s.scores[l.solo] = game.score(l.rules, s.bursts)
	}
	return s.scores
}

// addBursts works out the next saucers' bursts: as many as would fill so many ticks if none were hit.
func (s *Solos) addBursts(aim aim, respawn, ticks Tick) {
	clock := s.flights.sky.clock
	for ticks > 0 {
		f := s.flights.of(len(s.bursts))
		s.bursts = append(s.bursts, burst{span: f.lastAge, fired: f.firstWithin(clock, aim.lead, 0, 0), legs: f.legs, toShip: f.toShip})
		explode(s.bursts[len(s.bursts)-1:], clock, aim.after)
		ticks -= f.lastAge + respawn
	}
}

// explode sets each burst to so many ticks after its firing, which must be no sooner than before.
func explode(bursts []burst, clock clock, after Tick) {
	for i := range bursts {
		b := &bursts[i]
		b.age, b.cut, b.offset = clock.ticks, 0, math.MinInt64
		if !b.wasFired() {
			continue
		}
		if b.age = b.fired + after; b.age < b.span {
			t := clock.timeOf(b.age + 1)
			for b.legs[0].end <= t && len(b.legs) > 1 {
				b.legs = b.legs[1:]
			}
			b.cut, b.offset = b.span-b.age, b.toShip-b.legs[0].flownAt(t)
		}
	}
}

// A soloGame is one solo's game, up to the appearance of a saucer.
type soloGame struct {
	saucer      int
	appears     Tick
	shots, hits int32
}

// play goes on to the end of the game or of the bursts. Hits are as good as
// random, so it counts without branching on them.
func (g *soloGame) play(r *Rules, bursts []burst) {
	hitEnds, missEnds := oneIf(r.diesOnHit), oneIf(r.arcade.quickExit)
	reach, respawn := r.Reach(0), r.respawn
	saucer, left, shots, hits := g.saucer, r.sky.ticks-g.appears, g.shots, g.hits
	for ; uint(saucer) < uint(len(bursts)) && left > 0; saucer++ {
		b := &bursts[saucer]
		counts, hit := oneIf(b.age < left), oneIf(b.offset.Within(reach))
		shots, hits = shots+counts, hits+(counts&hit)
		endsSaucer := (hit & hitEnds) | missEnds
		left -= b.span - Tick(endsSaucer)*b.cut + respawn
	}
	*g = soloGame{saucer, r.sky.ticks - left, shots, hits}
}

func (g *soloGame) score(r *Rules, bursts []burst) SoloScore {
	score := SoloScore{Shots: g.shots, Hits: g.hits}
	for saucer, appears := 0, Tick(0); g.shots == 0 && saucer < g.saucer; saucer++ {
		b := &bursts[saucer]
		score.OnlyOpen = score.OnlyOpen || b.wasFired() && appears+b.fired+r.slots[0].sent < r.sky.ticks
		appears += b.span + r.respawn
	}
	if !r.arcade.hitsDiffer() {
		score.Points = r.weapons[0].Damage * weapons.Points(g.hits)
		return score
	}
	// Bullets explode in the order of their saucers, so the hits that count are the first.
	for saucer, streak, hits := 0, 0, g.hits; hits > 0; saucer++ {
		switch b := &bursts[saucer]; {
		case b.offset.Within(r.Reach(0)):
			points, _ := r.worth(0, streak, b.offset)
			score.Points, streak, hits = score.Points+points, streak+1, hits-1
		case b.wasFired():
			streak = 0
		}
	}
	return score
}

func oneIf(truth bool) int32 {
	if truth {
		return 1
	}
	return 0
}
