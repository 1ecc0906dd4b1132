package hunt

import (
	"math"
	"math/bits"
	"time"

	"saucerhunt/game"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/wire"
	"saucerhunt/weapons"
)

// A search tries every order and every drop of one saucer's commands, on a link of one command a packet.
// Its times and ticks count from the saucer's appearance.
type search struct {
	*bounder
	now, next *target
	carried   carry
	// appears and origin are the appearance's tick and time in the game.
	appears game.Tick
	origin  time.Duration
	// seen has the positions that have been tried, by their live shots.
	seen    [1 << mostExactWeapons][]position
	endings []ending
}

// A shotSet has a bit for each of a target's shots. The lowest is the oldest.
type shotSet uint8

func (s shotSet) first() int { return bits.TrailingZeros8(uint8(s)) }
func (s shotSet) count() int { return bits.OnesCount8(uint8(s)) }

// A position is the link at a moment when it is free to send, and the points so far.
type position struct {
	state
	points weapons.Points
}

// A state is all that decides what can follow a position.
type state struct {
	freeAt time.Duration
	// The kill so far is the hit that explodes first, and of those arrives first.
	arrival time.Duration
	killAt  game.Tick
	// exitAt is when the saucer leaves if nothing destroys it, and the live shots are over by then.
	exitAt game.Tick
	// dead counts the commands that wait but cannot matter. Under a longest wait, spent has this saucer's among them.
	dead  int32
	spent shotSet
	// live has the shots that have not left and may still matter, and coming those of them that have yet to join the queue.
	live, coming shotSet
	hit          bool // kept only for a streak
	booking      wire.Booking
}

const noKill game.Tick = math.MaxInt32

func (p *state) waiting() shotSet { return p.live &^ p.coming }
func (p *state) queued() int      { return int(p.dead) + p.waiting().count() }

func (b *bounder) searchEndings(number int, carried carry, appears game.Tick) []ending {
	s := &b.search
	s.bounder, s.now, s.next, s.carried = b, b.target(number), b.target(number+1), carried
	s.appears, s.origin, s.endings = appears, b.rules.Time(appears), s.endings[:0]
	all := shotSet(1<<len(s.now.shots) - 1)
	for live := range int(all) + 1 {
		s.seen[live] = s.seen[live][:0]
	}
	s.visit(position{state: state{
		freeAt: carried.freeAt, booking: carried.booking, dead: int32(carried.dead),
		live: all, coming: all, killAt: noKill, exitAt: s.now.soonestExit,
	}})
	return s.endings
}

func (s *search) visit(p position) {
	p.freeAt = s.accepts(&p)
	nextJoin := s.admit(&p)
	s.retire(&p)
	age := min(p.killAt, p.exitAt)
	if p.live != 0 {
		age = min(p.killAt, s.now.LastAge())
	}
	nextAppears := s.rules.Time(age + s.rules.Respawn())
	switch {
	case p.live == 0 && s.clearsBy(&p, nextAppears+s.next.quietUntil):
		p.freeAt, p.dead, p.spent = nextAppears, 0, 0 // nothing that is left can touch the next saucer
		s.end(&p, age)
	case p.freeAt >= nextAppears+s.pipelineDelay, p.live == 0 && p.dead == 0:
		s.end(&p, age)
	case p.queued() == 0:
		p.freeAt = nextJoin
		s.visit(p)
	case s.isNew(&p):
		s.branch(&p)
	}
}

// admit queues the shots that have joined since the last send, and forgets those
// that a kill has kept from being fired. It returns when the next of the others joins.
func (s *search) admit(p *position) (nextJoin time.Duration) {
	nextJoin = link.Never
	for rest := p.coming; rest != 0; rest &= rest - 1 {
		i := rest.first()
		switch shot := &s.now.shots[i]; {
		case shot.fired > p.killAt:
			p.live &^= 1 << i
		case shot.joins > p.freeAt:
			nextJoin = min(nextJoin, shot.joins)
			continue
		case s.queueLimit > 0 && p.queued() >= s.queueLimit:
			p.live &^= 1 << i
			s.delayExit(p, s.rules.TickOf(shot.joins))
		}
		p.coming &^= 1 << i
	}
	return nextJoin
}

// delayExit keeps the saucer from a quick exit before an age.
func (s *search) delayExit(p *position, age game.Tick) {
	p.exitAt = min(max(p.exitAt, age), s.now.LastAge())
}

// retire counts as dead the waiting shots that can neither hit nor change a quick exit.
func (s *search) retire(p *position) {
	if p.waiting() == 0 {
		return
	}
	if s.delayExit(p, s.rules.TickOf(p.freeAt)); p.exitAt < s.now.LastAge() {
		return
	}
	soonest := s.soonestFrom(s.appears, p.freeAt)
	for rest := p.waiting(); rest != 0; rest &= rest - 1 {
		i := rest.first()
		shot := &s.now.shots[i]
		arrival := shot.arrival(p.freeAt, soonest)
		if explodes := s.explodes(shot, arrival); explodes < shot.tooLate() && p.beforeKill(explodes, arrival) {
			continue
		}
		p.live &^= 1 << i
		p.dead++
		if s.longestWait > 0 {
			p.spent |= 1 << i
		}
	}
}

func (p *state) beforeKill(explodes game.Tick, arrival time.Duration) bool {
	return explodes < p.killAt || explodes == p.killAt && arrival < p.arrival
}

// clearsBy reports whether the link is sure to be free by a time, even if it sends all its dead commands.
func (s *search) clearsBy(p *position, at time.Duration) bool {
	after := *p
	for s.metered && after.dead > 0 && after.freeAt <= at {
		s.transmit(&after)
		after.dead--
		after.freeAt = s.accepts(&after)
	}
	if after.dead < p.dead && s.wire.Remaining(after.booking, s.origin+at) != (wire.Booking{}) {
		return false
	}
	return after.freeAt+time.Duration(after.dead)*s.gap <= at
}

// end records an ending, and what it leaves the next saucer.
func (s *search) end(p *position, age game.Tick) {
	nextAppears := s.rules.Time(age + s.rules.Respawn())
	left := carry{freeAt: p.freeAt - nextAppears, dead: p.queued(), streak: s.carried.streak}
	if s.metered {
		nextSend := p.freeAt
		if left.dead == 0 {
			nextSend = max(nextSend, nextAppears+s.next.quietUntil)
		}
		left.booking = s.wire.Remaining(p.booking, s.origin+nextSend)
	}
	if s.longestWait > 0 {
		left.overdue = s.deadlinesOf(p, nextAppears)
	}
	if p.hit {
		left.streak = min(left.streak+1, s.fullStreak)
	}
	s.endings = append(s.endings, ending{age, p.points, left})
}

// isNew reports false if the position has been tried with as many points.
func (s *search) isNew(p *position) bool {
	seen := s.seen[p.live]
	for i := range seen {
		if other := &seen[i]; other.freeAt == p.freeAt && other.killAt == p.killAt && other.state == p.state {
			better := p.points > other.points
			other.points = max(other.points, p.points)
			return better
		}
	}
	s.seen[p.live] = append(seen, *p)
	return true
}
