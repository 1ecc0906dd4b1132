package hunt

import (
	"math"
	"math/bits"
	"time"

	"saucerhunt/game"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A search tries every order and every drop of one saucer's commands, on a link of one command a packet.
type search struct {
	*bounder
	now, next *target
	// lastTick is the first on which a hit on a saucer that survives comes too late to count.
	lastTick game.Tick
	// seen has the positions that have been tried, by their commands still to leave.
	seen    [1 << mostExactWeapons][]position
	endings []ending
}

// A position is the link at a moment when it is free to send.
type position struct {
	// live has a bit for each shot that has not left and may still matter, whether or not it has been fired yet.
	live uint8
	// carry has the time, and the commands that wait but cannot matter.
	carry
	// The kill so far is the hit that explodes first, and of those arrives first.
	killAt  game.Tick
	arrival time.Duration
	points  weapons.Points
}

const noKill game.Tick = math.MaxInt32

func (b *bounder) searchEndings(now, next *target, carried carry, appears game.Tick) []ending {
	s := &b.search
	s.bounder, s.now, s.next, s.lastTick, s.endings = b, now, next, b.rules.Ticks()-appears, s.endings[:0]
	all := 1<<len(now.shots) - 1
	for live := range all + 1 {
		s.seen[live] = s.seen[live][:0]
	}
	s.visit(position{live: uint8(all), carry: carried, killAt: noKill})
	return s.endings
}

func (s *search) visit(p position) {
	waiting, nextJoin := s.settle(&p)
	age := min(p.killAt, s.now.LastAge())
	nextAppears := s.rules.Time(age + s.rules.Respawn())
	switch {
	case p.live == 0 && p.freeAt+time.Duration(p.dead)*s.gap <= nextAppears+s.next.quietUntil:
		s.endings = append(s.endings, ending{age: age, points: p.points}) // nothing that is left can touch the next saucer
	case p.freeAt >= nextAppears+s.pipelineDelay, p.live == 0 && p.dead == 0:
		s.endings = append(s.endings, ending{age, p.points, carry{p.freeAt - nextAppears, p.dead + bits.OnesCount8(p.live)}})
	case waiting == 0 && p.dead == 0:
		p.freeAt = nextJoin
		s.visit(p)
	case s.isNew(p):
		s.branch(p, waiting)
	}
}

// settle forgets the shots that a kill has kept from being fired, and counts as dead those that wait
// and cannot matter. It returns the live ones that wait, and when the next of the others joins them.
func (s *search) settle(p *position) (waiting uint8, nextJoin time.Duration) {
	nextJoin = link.Never
	for rest := p.live; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros8(rest)
		switch shot := &s.now.shots[i]; {
		case shot.fired > p.killAt:
			p.live &^= 1 << i
		case shot.joins > p.freeAt:
			nextJoin = min(nextJoin, shot.joins)
		case s.mayMatter(p, shot):
			waiting |= 1 << i
		default:
			p.live &^= 1 << i
			p.dead++
		}
	}
	return waiting, nextJoin
}

// mayMatter reports whether a shot that leaves now or later could hit, and before the kill so far.
func (s *search) mayMatter(p *position, shot *boundShot) bool {
	explodes := s.explodes(shot, p.freeAt)
	inTime := explodes < shot.firstHit+game.Tick(len(shot.points))
	return inTime && (explodes < p.killAt || explodes == p.killAt && p.freeAt+shot.latency < p.arrival)
}

// isNew reports false if the position has been tried with as many points.
func (s *search) isNew(p position) bool {
	seen := s.seen[p.live]
	for i := range seen {
		if other := &seen[i]; other.carry == p.carry && other.killAt == p.killAt && other.arrival == p.arrival {
			better := p.points > other.points
			other.points = max(other.points, p.points)
			return better
		}
	}
	s.seen[p.live] = append(seen, p)
	return true
}

// branch tries all that a policy can do. To drop only some commands is no better than to
// leave them waiting, since dropping matters only where it lets the link idle.
func (s *search) branch(p position, waiting uint8) {
	for rest := waiting; rest != 0; rest &= rest - 1 {
		s.visit(s.send(p, bits.TrailingZeros8(rest)))
	}
	if p.dead > 0 {
		filled := p
		filled.dead--
		filled.freeAt += s.gap
		s.visit(filled)
	}
	p.live &^= waiting
	p.dead = 0
	s.visit(p)
}

// send takes a shot that may matter.
func (s *search) send(p position, i int) position {
	shot := &s.now.shots[i]
	switch explodes := s.explodes(shot, p.freeAt); {
	case explodes < shot.firstHit:
	case s.diesOnHit:
		p.killAt, p.arrival, p.points = explodes, p.freeAt+shot.latency, shot.points[explodes-shot.firstHit]
	case explodes < s.lastTick:
		p.points += shot.points[explodes-shot.firstHit]
	}
	p.live &^= 1 << i
	p.freeAt += s.gap
	return p
}
