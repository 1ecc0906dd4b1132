package uplink

import (
	"slices"
	"time"
)

// A repeat is a command that has left, and is to leave again.
type repeat[T any] struct {
	payload     T
	queuedAt    time.Duration
	size, times int
}

// SendPacket fills one packet and starts the gap. It returns false if there is
// nothing to send or the last gap has not ended, so call it until it does.
//
// The packet holds up to PerPacket waiting commands, in the policy's order, and
// then the repeats, which add bytes but take no places. If no command waits,
// repeats get a packet of their own. Commands that the policy dropped are in the
// list too; if there are no others, no gap starts. The list is good until the next call.
func (q *Queue[T]) SendPacket(now time.Duration) ([]Departure[T], bool) {
	q.now = max(q.now, now)
	if at, waiting := q.Due(); !waiting || q.now < at {
		return nil, false
	}
	clear(q.packet)
	q.packet = q.packet[:0]
	room, bytes, earlier := q.link.PerPacket, 0, len(q.repeats)
	var lastSendTime time.Duration
	for room > 0 && q.Len() > 0 {
		departure, size, sendTime := q.take(room, q.link.PerPacket)
		q.packet = append(q.packet, departure)
		if departure.Dropped {
			continue
		}
		room, bytes, lastSendTime = room-1, bytes+size, sendTime
		if q.link.Repeats > 0 {
			q.repeats = append(q.repeats, repeat[T]{payload: departure.Payload, queuedAt: q.now - departure.Wait, size: size})
		}
	}
	switch taken := q.link.PerPacket - room; {
	case taken > 1 || earlier > 0:
		q.freeAt = q.now + q.link.SendTime(bytes+q.addRepeats(earlier))
	case taken == 1: // its ticket spares a slow division
		q.freeAt = q.now + lastSendTime
	}
	return q.packet, true
}

// addRepeats adds the first so many repeats to the packet, and returns their size.
func (q *Queue[T]) addRepeats(n int) (bytes int) {
	done := 0 // the oldest come first, so they are the ones that finish
	for i := range n {
		r := &q.repeats[i]
		r.times++
		if r.times == q.link.Repeats {
			done++
		}
		bytes += r.size
		q.packet = append(q.packet, Departure[T]{Payload: r.payload, Wait: q.now - r.queuedAt, Repeat: r.times})
	}
	q.repeats = slices.Delete(q.repeats, 0, done)
	return bytes
}
