package capture

import (
	"bytes"
	"hash/maphash"
	"slices"
	"time"
)

const (
	// longestCopyDelay is how long a bridge or router may take to pass a packet on.
	longestCopyDelay = 2 * time.Second
	// No game's clock ticks twice in an instant.
	instant = 250 * time.Microsecond
)

// A packet is what is kept of a datagram, to know its copies.
type packet struct {
	at           time.Duration
	length       int32
	id, checksum uint16
	// digest is of all the payload that was captured, and start is the first of that.
	digest   uint64
	captured int32
	start    [23]byte
	ttl      uint8
	// points are where it has been seen, of which there are so many.
	points [6]uint32
	seen   uint8
	// repeat means that an earlier packet has the same contents, and repeated that a later one has. doubled means that it has a copy at its own point.
	repeat, repeated, doubled bool
}

func packetOf(d *datagram, seed maphash.Seed) packet {
	p := packet{
		at: d.at, length: int32(d.length), id: d.id, checksum: d.checksum, ttl: d.ttl, digest: maphash.Bytes(seed, d.head), captured: int32(len(d.head)), seen: 1,
	}
	copy(p.start[:], d.head)
	p.points[0] = d.point
	return p
}

// samePayload compares as much as was captured of both, since a snap length cuts more off behind a longer link header.
func (p *packet) samePayload(other *packet) bool {
	if p.captured == other.captured {
		return p.digest == other.digest
	}
	shared := min(int(p.captured), int(other.captured), len(p.start))
	return bytes.Equal(p.start[:shared], other.start[:shared])
}

// A copyFilter drops the copies from one stream. A copy has its original's length, payload and IP ID. It need not have
// its link header, time to live or checksums, which change on the way.
//
// That settles it where the sender numbers its packets by their IDs. Where it does not, a game's own repeats look the
// same, so the filter follows a rule, and gathers the evidence for or against that.
type copyFilter struct {
	// numbered means that the IDs vary, and zeroIsAnID that 0 is no commoner among them than a counter makes it.
	numbered, zeroIsAnID bool
	// prompt is far less than the stream's usual gap.
	prompt time.Duration
	rule   copyRule
	// recent are the latest packets that were kept, and room is the most of them.
	recent queue
	room   int
	evidence
}

// A copyRule says which packets without an ID are copies of an identical one.
type copyRule struct {
	// elsewhere takes one at a point where the original has not been seen.
	elsewhere bool
	// prompt takes any that follows promptly at the same point, and late the first that follows later.
	prompt, late bool
}

func newCopyFilter(s *stream, span time.Duration, room int) copyFilter {
	return copyFilter{
		numbered: s.newIDs > 1+s.packets/10, zeroIsAnID: s.zeroIDs <= 4+s.packets/10_000,
		prompt: min(span/time.Duration(4*s.packets), 10*time.Millisecond), rule: copyRule{elsewhere: true, prompt: true}, room: room,
	}
}

// keeps takes the packets in order of time, and reports false for a copy.
func (f *copyFilter) keeps(p *packet) bool {
	for recent := f.recent.all(); len(recent) > 0 && (len(recent) > f.room || (p.at-recent[0].at).Abs() > longestCopyDelay); recent = f.recent.all() {
		f.recent.pop()
	}
	var isCopy bool
	if f.numbered && (p.id != 0 || f.zeroIsAnID) {
		isCopy = f.hasSeen(p)
	} else {
		isCopy = f.isCopyByRule(p)
	}
	if isCopy {
		f.copies++
		return false
	}
	f.kept++
	f.recent.push(p)
	return true
}

func (f *copyFilter) hasSeen(p *packet) bool {
	recent := f.recent.all()
	for i := range recent {
		if other := &recent[i]; other.id == p.id && other.length == p.length && other.samePayload(p) {
			return true
		}
	}
	return false
}

// twins returns two recent packets like this one: the latest that was seen at its point, and one that was not.
// The second is the latest if that is prompt, and otherwise the earliest, as out of a queue.
func (f *copyFilter) twins(p *packet) (here, elsewhere *packet) {
	recent := f.recent.all()
	for i := range recent {
		switch other := &recent[i]; {
		case other.length != p.length || other.id != p.id || !other.samePayload(p):
		case !slices.Contains(other.points[:other.seen], p.points[0]):
			if elsewhere == nil || p.at-other.at <= f.prompt {
				elsewhere = other
			}
		// At one point, the checksum stands for what the snap length cut off.
		case other.checksum == p.checksum || p.captured == p.length || other.seen > 1:
			here = other
		}
	}
	return here, elsewhere
}

func (f *copyFilter) isCopyByRule(p *packet) bool {
	if f.point != p.points[0] {
		f.point = p.points[0]
		f.moves++
	}
	switch here, elsewhere := f.twins(p); {
	case here != nil && f.rule.prompt && p.at-here.at <= f.prompt:
		f.noteHere(here, p)
		here.doubled = true
		return true
	case elsewhere != nil && f.rule.elsewhere:
		f.noteElsewhere(elsewhere, p, f.prompt)
		if int(elsewhere.seen) < len(elsewhere.points) {
			elsewhere.points[elsewhere.seen] = p.points[0]
			elsewhere.seen++
		}
		return true
	case here != nil && f.rule.late && !here.doubled:
		here.doubled = true
		return true
	case here != nil:
		f.noteRepeat(here)
		p.repeat, here.repeated = true, true
	}
	return false
}
