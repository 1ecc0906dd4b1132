package trace

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// numbered holds the probes of a run whose lines have sequence numbers, as on
// Linux, macOS and BusyBox. A place is a sequence number that does not wrap.
type numbered struct {
	probes   map[int]probe
	highest  int
	fromZero bool
}

// place undoes the wrap after 65535, in either direction.
func (n *numbered) place(seq int) int {
	const wrap, near = 1 << 16, 1 << 12
	if len(n.probes) == 0 {
		return seq
	}
	if ahead := int(int16(seq - n.highest)); -near < ahead && ahead < near && n.highest+ahead >= 0 {
		return n.highest + ahead
	}
	if seq >= wrap {
		return seq
	}
	return n.highest - n.highest%wrap + seq
}

// restartsAt reports whether the numbering starts again, as it does where runs
// were joined without their headers. A late reply is to a probe that has none.
func (n *numbered) restartsAt(line pingLine) bool {
	const latestDuplicate, latestReply = 8, 1 << 12
	at := n.place(line.seq)
	earlier, seen := n.probes[at]
	behind := n.highest - at
	return !line.markedDuplicate() && (behind >= latestReply ||
		seen && earlier.rtt != Lost && behind > 0 && (line.seq <= 1 || behind > latestDuplicate))
}

// add keeps the first reply to each probe, and reports whether this is a further one.
func (n *numbered) add(line pingLine, p probe) (duplicate bool) {
	at := n.place(line.seq)
	if earlier, seen := n.probes[at]; seen && earlier.rtt != Lost {
		return p.rtt != Lost
	} else if !seen && line.markedDuplicate() && at < n.highest {
		return true
	}
	if n.probes == nil {
		n.probes = map[int]probe{}
	}
	n.probes[at], n.highest = p, max(n.highest, at)
	n.fromZero = n.fromZero || at == 0 || strings.Contains(line.text, " seq=") // as BusyBox spells it
	return false
}

// addNumbered adds a run in the order of its sequence numbers. A gap is a loss.
func (log *pingLog) addNumbered(r run) error {
	places := slices.Sorted(maps.Keys(r.numbered.probes))
	gaps := make([]int, len(places)) // before each place
	for i := 1; i < len(places); i++ {
		gaps[i] = places[i] - places[i-1] - 1
	}
	first := 1
	if r.numbered.fromZero || r.header != nil && fromZero.MatchString(r.header.text) {
		first = 0
	}
	// With nothing to confirm them, more first losses than this are a log that lost its top.
	const mostUnconfirmed = 100
	switch missing := places[0] - first; {
	case r.summary != nil, r.header != nil && missing <= mostUnconfirmed:
		gaps[0] = missing
	case missing > 0:
		log.trace.notef("A run starts at sequence number %d. The probes before it are left out, not counted as lost.", places[0])
	}
	if r.summary != nil {
		r.numbered.excuse(gaps, *r.summary)
	}
	for i, at := range places {
		if err := log.trace.lose(gaps[i]); err != nil {
			return err
		}
		if gaps[i] == 0 && i > 0 && at > places[i-1]+1 {
			log.pace.pause()
		}
		if err := log.put(r.numbered.probes[at]); err != nil {
			return err
		}
	}
	return nil
}

// excuse closes the longest gaps while there are more losses than the summary
// counts. Those are lines that were cut from the log.
func (n *numbered) excuse(gaps []int, total pingLine) {
	replies, order := 0, make([]int, len(gaps))
	excess := total.received - total.sent
	for i, gap := range gaps {
		excess, order[i] = excess+gap, i
	}
	for _, p := range n.probes {
		if p.rtt == Lost {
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
