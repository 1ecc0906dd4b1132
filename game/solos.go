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
	lanes        []lane // sorted, so that those of one aim are together
	flights      flights
	bursts       []burst // by saucer, for the present aim
	scores       []SoloScore
	longestReach weapons.Distance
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
	// hitsToEnd is how many hits make a shot the end of its saucer: 0 with quick exits, and 2 if saucers survive.
	hitsToEnd int32
}

// A burst is the explosion of the bullet fired at one saucer.
type burst struct {
	// fired is the saucer's age then, or the game's length if it never is. span is its age when it would leave.
	fired, span Tick
	// offset is the saucer's from the blast, or gone. Once past every reach, it is no longer kept up.
	offset weapons.Distance
	// legs are the flight's from the one flown at the explosion, and toShip the flight's own.
	legs   []leg
	toShip weapons.Distance
}

// gone is the offset of a saucer that has left, or was never fired at.
const gone weapons.Distance = math.MinInt64

func (b *burst) wasFired() bool { return b.legs != nil }

// NewSolos prepares one or more solos, whose rules must have the same Sky.
func NewSolos(solos []Solo) *Solos {
	s := &Solos{scores: make([]SoloScore, len(solos))}
	for i, solo := range solos {
		r := solo.Rules
		if !r.IsSolo() || r.sky != solos[0].Rules.sky {
			panic("game: NewSolos needs solo rules under one sky")
		}
		hitsToEnd := (1 - oneIf(r.arcade.quickExit)) * (2 - oneIf(r.diesOnHit))
		s.longestReach = max(s.longestReach, r.Reach(0))
		s.lanes = append(s.lanes, lane{aim{solo.Lead, r.Explodes(&Shot{Launch: r.slots[0].launch})}, r, i, hitsToEnd})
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
			s.explode(s.bursts, l.after)
		}
		var game soloGame
		for game.play(l, s.bursts); game.appears < l.rules.sky.ticks; game.play(l, s.bursts) {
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
		b := burst{fired: clock.ticks, span: f.lastAge, offset: gone}
		if fired := f.firstWithin(clock, aim.lead, 0, 0); fired <= f.lastAge {
			b = burst{fired: fired, span: f.lastAge, legs: f.legs, toShip: f.toShip}
		}
		s.bursts = append(s.bursts, b)
		s.explode(s.bursts[len(s.bursts)-1:], aim.after)
		ticks -= f.lastAge + respawn
	}
}

// explode sets each burst to so many ticks after its firing, which must be no sooner than before.
func (s *Solos) explode(bursts []burst, after Tick) {
	clock, past := s.flights.sky.clock, -s.longestReach
	for i := range bursts {
		b := &bursts[i]
		if b.offset < past {
			continue
		}
		if b.fired+after >= b.span {
			b.offset = gone
			continue
		}
		t := clock.timeOf(b.fired + after + 1)
		for b.legs[0].end <= t && len(b.legs) > 1 {
			b.legs = b.legs[1:]
		}
		b.offset = b.toShip - b.legs[0].flownAt(t)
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
func (g *soloGame) play(l *lane, bursts []burst) {
	r, saucer, shots, hits := l.rules, g.saucer, g.shots, g.hits
	reach, left := r.Reach(0), r.sky.ticks-g.appears
	for ; uint(saucer) < uint(len(bursts)) && left > 0; saucer++ {
		b := &bursts[saucer]
		age, end := b.fired+l.after, b.span
		counts, hit := oneIf(age < left), oneIf(b.offset.Within(reach))
		shots, hits = shots+counts, hits+(counts&hit)
		if hit >= l.hitsToEnd {
			end = min(age, end)
		}
		left -= end + r.respawn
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
