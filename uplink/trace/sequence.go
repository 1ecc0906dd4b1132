package trace

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"
)

// A frame is what a file says of some numbered probes, apart from the probes themselves.
type frame struct {
	// fromZero means that the numbers start at 0, and not at 1.
	fromZero bool
	// opened means that a header shows the start of the run.
	opened bool
	total  *summary
}

// A summary is a tool's own count of a run.
type summary struct {
	line           int
	sent, received int64
}

// A sequence is one run of numbered probes. A place is a sequence number that does not wrap.
type sequence struct {
	probes []probe
	wrap   int64
	// at gives, for each place, the index in probes of the first reply, or else of a loss.
	at              map[int64]int32
	lowest, highest int64
	// leading and trailing count the losses that have no number, before the first probe that has and after the last.
	leading, trailing int64
	// restarted means that the run follows another with no header between them.
	restarted bool
}

// isLoop reports whether every probe has the same number, as when ping -c 1 is run again and again.
func isLoop(probes []probe) bool {
	seq, count := int64(noSeq), 0
	for _, p := range probes {
		if p.seq != noSeq {
			if p.marked || count > 0 && p.seq != seq {
				return false
			}
			seq, count = p.seq, count+1
		}
	}
	return count > 1
}

// addNumbered adds probes in the order of their numbers, in which a gap is a
// loss. A probe with no number is a loss. It returns where its last run starts.
func (r *reader) addNumbered(probes []probe, f frame) (start int, err error) {
	f.fromZero = f.fromZero || slices.ContainsFunc(probes, func(p probe) bool { return p.seq == 0 })
	s := &sequence{probes: probes, wrap: wrapOf(probes), at: map[int64]int32{}}
	for i, p := range probes {
		if p.seq == noSeq {
			s.trailing++
			continue
		}
		// Between its header and its summary a tool does not start again.
		if (!f.opened || f.total == nil) && s.restartsAt(i, f.opened) {
			if err := r.addSequence(s, frame{fromZero: f.fromZero, opened: f.opened}); err != nil {
				return 0, err
			}
			r.runs++
			r.pace.pause()
			s = &sequence{probes: probes, wrap: s.wrap, at: map[int64]int32{}, restarted: true}
		}
		if s.add(i) {
			r.trace.Duplicates++
		}
	}
	return len(r.trace.RTTs), r.addSequence(s, f)
}

// wrapOf returns the number at which a count goes back to 0: ICMP's 65536, unless the count
// goes from just under another power of two or ten to just over 0, and never reaches that power.
func wrapOf(probes []probe) int64 {
	const smallest, mostSkipped = 256, 16
	highest := slices.MaxFunc(probes, func(a, b probe) int { return cmp.Compare(a.seq, b.seq) }).seq
	two, ten := int64(1), int64(1)
	for two <= highest {
		two *= 2
	}
	for ten <= highest {
		ten *= 10
	}
	wrap, before := min(two, ten), int64(0)
	for _, p := range probes {
		if p.seq == noSeq {
			continue
		}
		again := p.seq == 1 && probes[0].seq == 1 // a second run from 1
		if skipped := wrap - before + p.seq - 1; wrap >= smallest && skipped <= min(wrap/64, mostSkipped) && !again {
			return wrap
		}
		before = p.seq
	}
	return 1 << 16
}

// place undoes the wrap, in either direction.
func (s *sequence) place(seq int64) int64 {
	if len(s.at) == 0 || seq > math.MaxUint32 {
		return seq
	}
	ahead := int64(math.Remainder(float64(seq-s.highest), float64(s.wrap)))
	if near := min(s.wrap, 1<<16) / 16; -near < ahead && ahead < near && s.highest+ahead >= 0 {
		return s.highest + ahead
	}
	if seq >= s.wrap {
		return seq
	}
	return s.highest - s.highest%s.wrap + seq
}

// answer returns the reply that a place already has, if any.
func (s *sequence) answer(place int64) (probe, bool) {
	i, seen := s.at[place]
	return s.probes[i], seen && s.probes[i].rtt != Lost
}

// add keeps the first reply to each probe, and reports whether this is a further one.
func (s *sequence) add(i int) (duplicate bool) {
	p := s.probes[i]
	place := s.place(p.seq)
	if _, answered := s.answer(place); answered {
		return p.rtt != Lost || p.marked
	}
	if _, seen := s.at[place]; !seen && p.marked && place < s.highest {
		return true
	}
	if len(s.at) == 0 {
		s.lowest, s.highest, s.leading = place, place, s.trailing
	}
	s.at[place], s.lowest, s.highest, s.trailing = int32(i), min(s.lowest, place), max(s.highest, place), 0
	return false
}

// restartsAt reports whether the numbering starts again at a probe, as it does where runs
// were joined without their headers. Otherwise a number that falls is late, or a duplicate.
func (s *sequence) restartsAt(i int, opened bool) bool {
	const farBelow, lookAhead = 8, 16
	p := s.probes[i]
	place := s.place(p.seq)
	if len(s.at) == 0 || p.marked || place > s.highest {
		return false
	}
	first, answered := s.answer(place)
	if passed, known := p.sent.since(first.sent); known && answered && p.seq <= 1 && passed > p.rtt+time.Second {
		return true // it was sent too long after the first to be a copy of it
	}
	// The numbers that follow either rise from this one, or take up from the highest.
	rising, repeats, previous := 0, 0, place-1
	ahead := s.probes[i:min(len(s.probes), i+lookAhead)]
	for _, next := range ahead {
		at := s.place(next.seq)
		if next.seq == noSeq || next.marked || at == previous {
			continue
		}
		if at < previous || at > s.highest {
			break
		}
		if _, again := s.answer(at); again {
			repeats++
		}
		rising, previous = rising+1, at
	}
	switch {
	case place == s.highest:
		return s.restarted && len(s.at) == 1 && p.seq <= 1
	case place < s.lowest-farBelow:
		return len(ahead) == 1 || rising > 1
	case repeats == 0:
		return false
	case rising > 1:
		return p.seq <= 1 || p.seq < s.highest-place
	case p.seq > 1:
		return false
	case len(ahead) > 1:
		return ahead[1].seq <= 1 && !ahead[1].marked && !opened
	}
	// A duplicate that arrives after later probes has taken longer than the time to them.
	return !opened && p.rtt < time.Duration(s.highest-place)*time.Second
}

// addSequence adds a run in the order of its places.
func (r *reader) addSequence(s *sequence, f frame) error {
	places := slices.AppendSeq(make([]int64, 0, len(s.at)), maps.Keys(s.at))
	slices.Sort(places)
	gaps := make([]int64, len(places)) // before each place
	for i := 1; i < len(places); i++ {
		gaps[i] = places[i] - places[i-1] - 1
	}
	missing := places[0] - 1
	if f.fromZero {
		missing++
	}
	// With nothing to confirm them, more first losses than this are a log that lost its top.
	const mostUnconfirmed = 100
	switch {
	case f.total != nil, (f.opened || s.restarted) && missing <= mostUnconfirmed:
		gaps[0] = missing
	case missing > s.leading:
		r.notef("A run starts at sequence number %d. The probes before it are left out, not counted as lost.", places[0])
		fallthrough
	default:
		gaps[0] = s.leading
	}
	if f.total != nil {
		s.excuse(gaps, *f.total)
		s.trailing = 0 // the summary counts them
	}
	r.trace.RTTs = slices.Grow(r.trace.RTTs, len(places))
	for i, place := range places {
		if gaps[i] == 0 && i > 0 && place > places[i-1]+1 {
			r.pace.pause()
		}
		p := s.probes[s.at[place]]
		if i > 0 && gaps[i] >= r.longestGap.probes {
			r.longestGap = interval{untimed, gaps[i] + 1}
			if passed, known := p.sent.since(s.probes[s.at[places[i-1]]].sent); known {
				r.longestGap.passed = passed
			}
		}
		if err := cmp.Or(r.lose(gaps[i]), r.put(p)); err != nil {
			return err
		}
	}
	return r.lose(s.trailing)
}

// excuse closes the longest gaps while there are more losses than the summary
// counts. Those are lines that were cut from the log.
func (s *sequence) excuse(gaps []int64, total summary) {
	excess, replies, order := total.received-total.sent, int64(0), make([]int, len(gaps))
	for i, gap := range gaps {
		excess, order[i] = excess+gap, i
	}
	for _, i := range s.at {
		if s.probes[i].rtt == Lost {
			excess++
		} else {
			replies++
		}
	}
	if replies > total.received {
		return // the summary is another run's
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(gaps[b], gaps[a]) })
	for _, i := range order {
		if excess > 0 {
			excess, gaps[i] = excess-gaps[i], 0
		}
	}
}
