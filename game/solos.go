package game

import (
	"cmp"
	"slices"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// A Solo is a lone weapon that is fired at every saucer as soon as an Alarm
// with this Lead would ring. Its rules must report IsSolo.
type Solo struct {
	Rules *Rules
	Lead  time.Duration
}

// IsSolo reports whether there is one weapon and its commands never wait. Each
// is then delayed alike, and what becomes of a saucer depends on its flight alone.
func (r *Rules) IsSolo() bool { return len(r.weapons) == 1 && r.gap <= r.Time(r.respawn) }

// A SoloScore is what a World's Record would add up to.
type SoloScore struct {
	// Shots leaves out those still open at the end.
	Shots, Hits int32
	Points      weapons.Points
}

// Solos plays one game under many solos at once, a saucer at a time. It needs
// no queue and no events, and does once whatever several solos have in common.
// It is not safe for concurrent use.
type Solos struct {
	sky    Sky
	lanes  []lane
	blasts []blast
	flight flight
	scores []SoloScore
}

// A blast is the lanes that fire on the same tick and explode on the same tick.
type blast struct {
	lead  time.Duration
	after Tick // from firing to exploding
	lanes []lane
}

// A lane is one solo's game.
type lane struct {
	appears     Tick // the present saucer
	shots, hits int32
	respawn     Tick
	// These are 1 or 0: whether a hit, and a miss, is the end of a saucer.
	hitEnds, missEnds int32
	// arcade means that hits differ in worth, so that they must be scored one by one.
	arcade bool
	radius weapons.Distance
	weapon weapons.Weapon

	streak int
	points weapons.Points
	rules  *Rules
	solo   int
}

// NewSolos prepares one or more solos, whose rules must have the same Sky.
func NewSolos(solos []Solo) *Solos {
	s := &Solos{sky: solos[0].Rules.sky, scores: make([]SoloScore, len(solos))}
	for i, solo := range solos {
		r := solo.Rules
		if !r.IsSolo() || r.sky != s.sky {
			panic("game: NewSolos needs solo rules under one sky")
		}
		s.lanes = append(s.lanes, lane{
			respawn: r.respawn, hitEnds: oneIf(r.diesOnHit || r.arcade.quickExit), missEnds: oneIf(r.arcade.quickExit),
			arcade: r.arcade.maxMultiplier > 1 || r.arcade.centreBonusPPM > 0,
			radius: r.radius, weapon: r.weapons[0], rules: r, solo: i,
		})
	}
	blastOf := func(l lane) blast {
		return blast{lead: solos[l.solo].Lead, after: l.rules.Explodes(&Shot{Launch: l.rules.NearestTick(l.rules.Lag())})}
	}
	order := func(a, b blast) int { return cmp.Or(cmp.Compare(a.lead, b.lead), cmp.Compare(a.after, b.after)) }
	slices.SortFunc(s.lanes, func(a, b lane) int { return order(blastOf(a), blastOf(b)) })
	for first, end := 0, 0; first < len(s.lanes); first = end {
		next := blastOf(s.lanes[first])
		for end < len(s.lanes) && order(next, blastOf(s.lanes[end])) == 0 {
			end++
		}
		next.lanes = s.lanes[first:end]
		s.blasts = append(s.blasts, next)
	}
	return s
}

// Play returns each solo's score in the game. The slice is good until the next call.
func (s *Solos) Play(id ID) []SoloScore {
	stream := chance.OfGame(id.Seed, id.Number)
	for saucer, earliest := 0, Tick(0); earliest < s.sky.ticks; saucer++ {
		s.flight.draw(&s.sky, stream, saucer, s.flight.legs[:0])
		earliest = s.playSaucer()
	}
	for i := range s.lanes {
		l := &s.lanes[i]
		if !l.arcade {
			l.points = l.weapon.Damage * weapons.Points(l.hits)
		}
		s.scores[l.solo] = SoloScore{Shots: l.shots, Hits: l.hits, Points: l.points}
		l.appears, l.shots, l.hits, l.streak, l.points = 0, 0, 0, 0, 0
	}
	return s.scores
}

// playSaucer plays the flight in every lane, and returns the earliest tick on which the next appears.
func (s *Solos) playSaucer() Tick {
	f, clock, earliest := &s.flight, s.sky.clock, never
	var fired Tick
	var leg int
	for i := range s.blasts {
		b := &s.blasts[i]
		if i == 0 || b.lead != s.blasts[i-1].lead {
			fired, leg = f.firstWithin(clock, b.lead, 0, 0), 0
		}
		burst := burst{age: clock.ticks, lastAge: f.lastAge} // no game sees this one explode
		if fired <= f.lastAge {
			burst.age = fired + b.after
		}
		if burst.age < f.lastAge {
			age := clock.timeOf(burst.age + 1)
			leg = f.legAt(age, leg)
			burst.offset = f.toShip - f.legs[leg].flownAt(age)
		}
		earliest = min(earliest, burst.settle(b.lanes, clock.ticks))
	}
	return earliest
}

// A burst is a blast at one saucer.
type burst struct {
	age, lastAge Tick // the saucer's, when the bullet explodes and when it would leave
	offset       weapons.Distance
}

// settle counts the shot in each lane, and returns the earliest tick on which a
// next saucer appears. Hits are as good as random, so it counts without branching on them.
func (b burst) settle(lanes []lane, ticks Tick) Tick {
	earliest, present := never, oneIf(b.age < b.lastAge)
	for i := range lanes {
		l := &lanes[i]
		counts := oneIf(l.appears+b.age < ticks)
		hit := present & oneIf(l.weapon.Hits(b.offset, l.radius))
		l.shots += counts
		l.hits += counts & hit
		if l.arcade && counts == 1 {
			l.score(hit == 1, b.offset)
		}
		ends := Tick(hit&l.hitEnds | present&l.missEnds)
		l.appears = min(ticks, l.appears+b.lastAge+ends*(b.age-b.lastAge)+l.respawn)
		earliest = min(earliest, l.appears)
	}
	return earliest
}

func (l *lane) score(hit bool, offset weapons.Distance) {
	if !hit {
		l.streak = 0
		return
	}
	points, _ := l.rules.worth(0, l.streak, offset)
	l.points, l.streak = l.points+points, l.streak+1
}

func oneIf(truth bool) int32 {
	if truth {
		return 1
	}
	return 0
}
