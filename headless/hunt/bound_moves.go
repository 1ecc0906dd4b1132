package hunt

import (
	"encoding/binary"
	"time"

	"saucerhunt/uplink/wire"
)

// branch tries all that a policy can do.
func (s *search) branch(p *position) {
	sent := *p
	delivery := s.transmit(&sent)
	if s.longestWait > 0 && s.firstDeadline(p) <= p.freeAt {
		s.visit(s.sendOldest(sent, delivery))
		return
	}
	s.sendEach(sent, delivery)
	if s.dropsMatter(p, &sent) {
		s.dropEach(*p)
		return
	}
	if p.coming == 0 && p.live != 0 && p.exitAt < s.now.LastAge() {
		s.hastenExit(sent, delivery)
	}
	idle := *p
	idle.live, idle.dead, idle.spent = p.coming, 0, 0
	s.visit(idle)
}

func (s *search) sendEach(sent position, delivery wire.Delivery) {
	for rest := sent.waiting(); rest != 0; rest &= rest - 1 {
		s.visit(s.send(sent, rest.first(), delivery))
	}
	s.takeEachDead(sent)
}

func (s *search) dropEach(p position) {
	for rest := p.waiting(); rest != 0; rest &= rest - 1 {
		dropped := p
		dropped.live &^= 1 << rest.first()
		s.visit(dropped)
	}
	s.takeEachDead(p)
}

// hastenExit tries each send again with the saucer's other shots dropped, so that its quick exit need not wait for the next send.
func (s *search) hastenExit(sent position, delivery wire.Delivery) {
	for rest := sent.live; rest != 0; rest &= rest - 1 {
		last := s.send(sent, rest.first(), delivery)
		last.live = 0
		s.visit(last)
	}
	sent.live = 0
	s.takeEachDead(sent)
}

// dropsMatter reports whether a command that is left until the next send may by then be overdue, or have kept
// another out of the queue. If not, it can as well be dropped then, and the drop to try is that of them all, which lets the link idle.
func (s *search) dropsMatter(p, sent *position) bool {
	if s.longestWait == 0 && s.queueLimit == 0 {
		return false
	}
	nextSend := s.accepts(sent)
	overdue := s.longestWait > 0 && s.firstDeadline(p) <= nextSend
	return overdue || s.queueLimit > 0 && p.queued()-1+s.mostJoins(p, nextSend) > s.queueLimit
}

// mostJoins returns a number of commands that those which join the queue by a time cannot exceed.
func (s *search) mostJoins(p *position, by time.Duration) (joins int) {
	for rest := p.coming; rest != 0 && s.now.shots[rest.first()].joins <= by; rest &= rest - 1 {
		joins++
	}
	respawn := s.rules.Time(s.rules.Respawn())
	soonestEnd := min(p.killAt, s.now.LastAge(), s.rules.TickOf(p.freeAt))
	if nextJoin := s.rules.Time(soonestEnd) + respawn + s.next.quietUntil; nextJoin <= by {
		joins += s.weapons * int(2+(by-nextJoin)/respawn)
	}
	return joins
}

// accepts returns when the link can take a position's next packet.
func (s *search) accepts(p *position) time.Duration {
	if !s.metered {
		return p.freeAt
	}
	return s.wire.Accepts(p.booking, s.origin+p.freeAt) - s.origin
}

// takeEachDead visits the position without one of its dead commands, for each that makes a difference.
// Of those with no live one between them, the oldest is the one to take, since it is the first to be overdue.
func (s *search) takeEachDead(p position) {
	afterDead := p.anonymous() > 0
	if afterDead {
		taken := p
		taken.dead--
		s.visit(taken)
	}
	for rest := p.spent | p.waiting(); rest != 0 && p.spent != 0; rest &= rest - 1 {
		bit := shotSet(1) << rest.first()
		dead := p.spent&bit != 0
		if dead && !afterDead {
			taken := p
			taken.dead, taken.spent = p.dead-1, p.spent&^bit
			s.visit(taken)
		}
		afterDead = dead
	}
}

// anonymous counts the dead commands that are not in spent. Under a longest wait, they are the last of those carried over.
func (p *state) anonymous() int { return int(p.dead) - p.spent.count() }

// transmit starts the gap after a packet, and returns what the wire does to it apart from its luck.
func (s *search) transmit(p *position) wire.Delivery {
	delivery, booking := s.wire.Send(p.booking, s.origin+p.freeAt, s.packetBytes)
	delivery.Leaves -= s.origin
	delivery.Arrives -= s.origin
	p.freeAt += s.gap
	p.booking = s.wire.Remaining(booking, s.origin+p.freeAt)
	return delivery
}

// send puts a live shot in the packet just transmitted.
func (s *search) send(p position, i int, delivery wire.Delivery) position {
	shot := &s.now.shots[i]
	p.live &^= 1 << i
	if delivery.Lost || shot.lost {
		s.delayExit(&p, s.rules.TickOf(delivery.Leaves))
		return p
	}
	arrival := shot.arrival(delivery.Leaves, delivery.Arrives)
	explodes := s.explodes(shot, arrival)
	s.delayExit(&p, explodes)
	if explodes < shot.firstHit || explodes >= shot.tooLate() || !p.beforeKill(explodes, arrival) {
		return p
	}
	points := shot.points[explodes-shot.firstHit]
	if s.carried.streak < s.fullStreak {
		points, _, _ = s.now.Blast(shot.weapon, explodes, s.carried.streak)
		p.hit = true
	}
	switch {
	case s.diesOnHit:
		p.killAt, p.arrival, p.exitAt, p.points = explodes, arrival, s.now.LastAge(), points
	case s.appears+explodes < s.rules.Ticks():
		p.points += points
	}
	return p
}

// sendOldest puts the command that has waited longest in the packet just transmitted.
func (s *search) sendOldest(p position, delivery wire.Delivery) position {
	if p.anonymous() == 0 {
		oldest := (p.spent | p.waiting()).first()
		if p.spent&(1<<oldest) == 0 {
			return s.send(p, oldest, delivery)
		}
		p.spent &^= 1 << oldest
	}
	p.dead--
	return p
}

// deadlines lists when each waiting command will have waited the longest wait, the oldest first.
// It is a string of 8 bytes for each, so that a carry can be the key of a map.
type deadlines string

// fromEnd returns the nth last.
func (d deadlines) fromEnd(n int) time.Duration {
	at := len(d) - 8*n
	return time.Duration(binary.BigEndian.Uint64([]byte(d[at : at+8])))
}

// firstDeadline returns that of the oldest command.
func (s *search) firstDeadline(p *position) time.Duration {
	if carried := p.anonymous(); carried > 0 {
		return s.carried.overdue.fromEnd(carried)
	}
	return s.now.shots[(p.spent|p.waiting()).first()].joins + s.longestWait
}

// deadlinesOf returns those of a position's commands, counted from a later origin. All that have passed are alike.
func (s *search) deadlinesOf(p *position, origin time.Duration) deadlines {
	var list []byte
	add := func(deadline time.Duration) {
		list = binary.BigEndian.AppendUint64(list, uint64(max(deadline, p.freeAt)-origin))
	}
	for n := p.anonymous(); n > 0; n-- {
		add(s.carried.overdue.fromEnd(n))
	}
	for rest := p.spent | p.waiting(); rest != 0; rest &= rest - 1 {
		add(s.now.shots[rest.first()].joins + s.longestWait)
	}
	return deadlines(list)
}
