package game

import (
	"cmp"
	"math"
	"slices"
	"time"

	"saucerhunt/internal/numeric"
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
	return len(r.weapons) == 1 && r.link.Plain() && r.link.Gap() <= r.Time(r.respawn)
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
	runs         []soloRun // sorted, so that those of one aim are together
	flights      flights
	blasts       []blast // by saucer, for the present aim
	scores       []SoloScore
	longestReach weapons.Distance
}

// An aim is when a solo fires, and how many ticks later its bullet explodes.
type aim struct {
	lead  time.Duration
	after Tick
}

// A soloRun is a Solo as it is played.
type soloRun struct {
	aim
	rules *Rules
	solo  int
	// These are copies of the rules, so that thousands of runs stay in the processor's cache.
	reach          weapons.Distance
	damage         weapons.Points
	respawn, ticks Tick
	hitsToEnd      int32
	hitsDiffer     bool
}

// hitsToEnd is how many hits a lone shot needs to be the end of its saucer. As a number, it spares each shot a branch.
func (r *Rules) hitsToEnd() int32 {
	const anyShot, aHit, noShot = 0, 1, 2
	switch {
	case r.arcade.quickExit:
		return anyShot
	case r.diesOnHit:
		return aHit
	default:
		return noShot
	}
}

// A blast is the explosion of the bullet fired at one saucer.
type blast struct {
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

func (b *blast) wasFired() bool { return b.legs != nil }

// NewSolos prepares one or more solos, whose rules must have the same FlightRules.
func NewSolos(solos []Solo) *Solos {
	s := &Solos{scores: make([]SoloScore, len(solos))}
	for i, solo := range solos {
		r := solo.Rules
		if !r.IsSolo() || r.flying != solos[0].Rules.flying {
			panic("game: NewSolos needs solo rules with the same FlightRules")
		}
		s.longestReach = max(s.longestReach, r.Reach(0))
		s.runs = append(s.runs, soloRun{
			aim: aim{solo.Lead, r.Explodes(&Shot{Launch: r.slots[0].launch})}, rules: r, solo: i,
			reach: r.Reach(0), damage: r.weapons[0].Damage, respawn: r.respawn, ticks: r.Ticks(), hitsToEnd: r.hitsToEnd(), hitsDiffer: r.arcade.hitsDiffer(),
		})
	}
	slices.SortFunc(s.runs, func(a, b soloRun) int { return cmp.Or(cmp.Compare(a.lead, b.lead), cmp.Compare(a.after, b.after)) })
	return s
}

// Play returns each solo's score in the game. The slice is good until the next call.
func (s *Solos) Play(id ID) []SoloScore {
	s.flights.start(&s.runs[0].rules.flying, id)
	for i := range s.runs {
		run := &s.runs[i]
		switch {
		case i == 0 || run.lead != s.runs[i-1].lead || len(s.blasts) > len(s.flights.kept):
			s.blasts = s.blasts[:0]
		case run.after != s.runs[i-1].after:
			s.explode(s.blasts, run.after)
		}
		var game soloGame
		for game.play(run, s.blasts); game.appears < run.ticks; game.play(run, s.blasts) {
			s.addBlasts(run.aim, run.respawn, run.ticks-game.appears)
		}
		s.scores[run.solo] = game.score(run, s.blasts)
	}
	return s.scores
}

// addBlasts works out the next saucers' blasts: as many as would fill so many ticks if none were hit.
func (s *Solos) addBlasts(aim aim, respawn, ticks Tick) {
	clock := s.flights.flying.clock
	for ticks > 0 {
		f := s.flights.of(len(s.blasts))
		b := blast{fired: clock.ticks, span: f.lastAge, offset: gone}
		if fired := f.firstWithin(clock, aim.lead, 0, 0); fired <= f.lastAge {
			b = blast{fired: fired, span: f.lastAge, legs: f.legs, toShip: f.toShip}
		}
		s.blasts = append(s.blasts, b)
		s.explode(s.blasts[len(s.blasts)-1:], aim.after)
		ticks -= f.lastAge + respawn
	}
}

// explode sets each blast to so many ticks after its firing, which must be no sooner than before.
func (s *Solos) explode(blasts []blast, after Tick) {
	clock, past := s.flights.flying.clock, -s.longestReach
	for i := range blasts {
		b := &blasts[i]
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

// play goes on to the end of the game or of the blasts. Hits are as good as
// random, so it counts without branching on them.
func (g *soloGame) play(run *soloRun, blasts []blast) {
	saucer, shots, hits := g.saucer, g.shots, g.hits
	reach, left := run.reach, run.ticks-g.appears
	for ; uint(saucer) < uint(len(blasts)) && left > 0; saucer++ {
		b := &blasts[saucer]
		age, end := b.fired+run.after, b.span
		counts, hit := numeric.OneIf(age < left), numeric.OneIf(b.offset.Within(reach))
		shots, hits = shots+counts, hits+(counts&hit)
		if hit >= run.hitsToEnd {
			end = min(age, end)
		}
		left -= end + run.respawn
	}
	*g = soloGame{saucer, run.ticks - left, shots, hits}
}

func (g *soloGame) score(run *soloRun, blasts []blast) SoloScore {
	r := run.rules
	score := SoloScore{Shots: g.shots, Hits: g.hits}
	for saucer, appears := 0, Tick(0); g.shots == 0 && saucer < g.saucer; saucer++ {
		b := &blasts[saucer]
		score.OnlyOpen = score.OnlyOpen || b.wasFired() && appears+b.fired+r.slots[0].sent < r.flying.ticks
		appears += b.span + r.respawn
	}
	if !run.hitsDiffer {
		score.Points = run.damage * weapons.Points(g.hits)
		return score
	}
	// Bullets explode in the order of their saucers, so the hits that count are the first.
	for saucer, streak, hits := 0, 0, g.hits; hits > 0; saucer++ {
		switch b := &blasts[saucer]; {
		case b.offset.Within(r.Reach(0)):
			points, _ := r.worth(0, streak, b.offset)
			score.Points, streak, hits = score.Points+points, streak+1, hits-1
		case b.wasFired():
			streak = 0
		}
	}
	return score
}
