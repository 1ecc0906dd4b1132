package capture

import "slices"

// A natDetector notices one packet in two flows, with times to live that differ by one, as on both sides of a NAT.
// It is a hash table of the latest packets, in which a new one replaces an old.
type natDetector [1 << watchBits]sighting

const watchBits = 13

type sighting struct {
	fingerprint
	ttl    uint8
	flow   *flow
	sender int
}

// A forwarding is the flow from which a stream's packets mostly come through a router, by a majority vote.
type forwarding struct {
	from  *flow
	votes int
}

func (f *forwarding) vote(from *flow) {
	switch {
	case f.from == from:
		f.votes++
	case f.votes > 0:
		f.votes--
	default:
		*f = forwarding{from, 1}
	}
}

func (w *natDetector) see(d *datagram, f *flow, sender int) {
	const multiplier = 0x9e3779b97f4a7c15 // Fibonacci hashing
	now := sighting{d.fingerprint(), d.ttl, f, sender}
	slot := &w[(now.lead*multiplier+uint64(now.length)<<16+uint64(now.id))*multiplier>>(64-watchBits)]
	if before := *slot; before.flow != nil && before.flow != f && before.fingerprint == now.fingerprint {
		switch {
		case before.ttl == now.ttl+1:
			f.sent[sender].forwarded.vote(before.flow)
		case now.ttl == before.ttl+1: // two interfaces' packets may be out of order
			before.flow.sent[before.sender].forwarded.vote(f)
		}
	}
	*slot = now
}

// original returns the flow of which this is a copy with one end's address translated, or nil.
// Each of the two must forward the other's packets, which two clients of one server never do.
func (f *flow) original() *flow {
	comesFrom := func(s *stream, other *flow) bool { return s.forwarded.from == other && 4*s.forwarded.votes > s.packets }
	for i, end := range f.ends {
		other := f.sent[i].forwarded.from
		if other == nil {
			continue
		}
		if shared := slices.Index(other.ends[:], end); shared >= 0 && comesFrom(&f.sent[i], other) && comesFrom(&other.sent[1-shared], f) {
			return other
		}
	}
	return nil
}
