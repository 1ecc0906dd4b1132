package capture

import (
	"slices"
	"time"
)

// longestDisorder is how far out of order a stream's packets may be. A capture on several interfaces writes each one's in batches.
const longestDisorder = 2 * time.Second

// A sorter holds back a stream's latest packets, to give them out in order of time.
type sorter struct {
	held queue
	room int
}

// add gives out those that nothing can come before any more.
func (s *sorter) add(p *packet, out func(*packet)) {
	if held := s.held.all(); len(held) > 0 && p.at < held[len(held)-1].at-longestDisorder {
		s.flush(out)
	}
	s.held.push(p)
	held := s.held.all()
	for i := len(held) - 1; i > 0 && held[i].at < held[i-1].at; i-- {
		held[i], held[i-1] = held[i-1], held[i]
	}
	for ; len(held) > s.room || held[0].at < p.at-longestDisorder; held = s.held.all() {
		out(&held[0])
		s.held.pop()
	}
}

func (s *sorter) flush(out func(*packet)) {
	for ; len(s.held.all()) > 0; s.held.pop() {
		out(&s.held.all()[0])
	}
}

// A queue of packets reuses its memory.
type queue struct {
	packets []packet
	first   int
}

func (q *queue) all() []packet { return q.packets[q.first:] }

func (q *queue) pop() { q.first++ }

func (q *queue) push(p *packet) {
	if 2*q.first > len(q.packets) {
		q.packets, q.first = slices.Delete(q.packets, 0, q.first), 0
	}
	q.packets = append(q.packets, *p)
}

// A pace tracks the timestamps of one stream. They go back where files were joined end to end.
type pace struct {
	started bool
	at      time.Duration
	// first and last span all of its packets, and earlier those before its times last went back.
	first, last time.Duration
	earlier     [2]time.Duration
	// overlaps means that it went back into time that it had already covered.
	overlaps bool
}

// step returns the gap since the last packet, which is negative if there is none.
func (p *pace) step(at time.Duration) time.Duration {
	if !p.started {
		*p = pace{started: true, at: at, first: at, last: at}
		return -1
	}
	gap := at - p.at
	if gap < 0 {
		p.earlier = [2]time.Duration{p.first, p.last}
	}
	p.overlaps = p.overlaps || p.earlier[0] < at && at < p.earlier[1]
	p.at, p.first, p.last = at, min(p.first, at), max(p.last, at)
	return gap
}
