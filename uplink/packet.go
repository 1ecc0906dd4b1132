package uplink

import (
	"slices"
	"time"
)

// A repeat is a command that has left, and is to leave again.
type repeat[T any] struct {
	payload     T
	madeAt      time.Duration
	size, times int
}

// Send takes the policy's choice out of the queue and starts the gap. It
// returns false if nothing waits or the last gap has not ended. A dropped
// command starts no gap, so call Send until it returns false.
//
// It sends one command a packet, once. For PerPacket and Repeats, use SendPacket.
func (q *Queue[T]) Send(now time.Duration) (departure Departure[T], _ bool) {
	q.now = max(q.now, now)
	if q.Len() == 0 || q.now < q.freeAt {
		return departure, false
	}
	q.packed = q.packed[:0]
	choice := q.choose(1, 1)
	if !choice.Drop {
		q.startGap(q.front.tickets()[choice.Index].SendTime)
	}
	q.take(choice, &departure)
	return departure, true
}

// SendPacket fills one packet and starts the gap. It returns false if there is
// nothing to send or the last gap has not ended, so call it until it does.
//
// The packet holds up to PerPacket waiting commands, in the policy's order, and then the repeats, which add bytes
// but take no places. Of PacketBytes, the repeats take their share first. If no command waits,
// repeats get a packet of their own. Commands that the policy dropped are in the
// list too; if there are no others, no gap starts. The list is good until the next call.
func (q *Queue[T]) SendPacket(now time.Duration) ([]Departure[T], bool) {
	q.now = max(q.now, now)
	if at, waiting := q.Due(); !waiting || q.now < at {
		return nil, false
	}
	var released T
	for i := range q.packet { // which is quicker than clear, for so few
		q.packet[i].Payload = released
	}
	q.packet, q.packed = q.packet[:0], q.packed[:0]
	repeats, bytes := q.repeatsThatFit()
	places, taken := q.link.PerPacket, 0
	if repeats < len(q.repeats) {
		places = 0 // or they could pile up without end
	}
	var lastSendTime time.Duration
	for taken < places && q.Len() > 0 {
		var choice Choice
		if q.decides {
			choice = q.choose(places-taken, places)
		}
		ticket := &q.front.tickets()[choice.Index]
		if choice.endsPacket || !choice.Drop && ticket.size > q.payloadBytes-bytes {
			q.record(Exit{})
			break
		}
		if !choice.Drop {
			taken, bytes, lastSendTime = taken+1, bytes+ticket.size, ticket.SendTime
			if taken < places || q.link.Repeats > 0 {
				q.notePacked(choice.Index, taken < places)
			}
		}
		q.packet = append(q.packet, Departure[T]{})
		q.take(choice, &q.packet[len(q.packet)-1])
	}
	switch {
	case taken > 1 || repeats > 0:
		q.addRepeats(repeats)
		q.startGap(q.link.SendTime(bytes))
	case taken == 1: // its ticket spares a slow division
		q.startGap(lastSendTime)
	}
	return q.packet, true
}

// notePacked keeps what later choices and packets need of the command at a place in the front.
func (q *Queue[T]) notePacked(place int, roomForMore bool) {
	ticket := &q.front.tickets()[place]
	if roomForMore && q.policy != nil {
		q.packed = append(q.packed, *ticket)
	}
	if q.link.Repeats > 0 {
		q.repeats = append(q.repeats, repeat[T]{payload: q.front.payloads()[place], madeAt: q.now - ticket.Age(q.now), size: ticket.size})
	}
}

func (q *Queue[T]) startGap(gap time.Duration) {
	q.freeAt = max(q.freeAt, q.busySince, q.now-q.link.CatchUp) + gap
}

// repeatsThatFit returns how many of the first repeats a packet holds, and their size.
func (q *Queue[T]) repeatsThatFit() (n, bytes int) {
	for ; n < len(q.repeats) && q.repeats[n].size <= q.payloadBytes-bytes; n++ {
		bytes += q.repeats[n].size
	}
	return n, bytes
}

// addRepeats adds the first so many repeats to the packet.
func (q *Queue[T]) addRepeats(n int) {
	done := 0 // the oldest come first, so they are the ones that finish
	for i := range n {
		r := &q.repeats[i]
		r.times++
		if r.times == q.link.Repeats {
			done++
		}
		q.packet = append(q.packet, Departure[T]{Payload: r.payload, Wait: q.now - r.madeAt, Repeat: r.times})
	}
	q.repeats = slices.Delete(q.repeats, 0, done)
}

// choose returns what leaves next, for a packet that has room for so many more.
func (q *Queue[T]) choose(room, perPacket int) (choice Choice) {
	tickets := q.front.tickets()
	if q.patience != nil {
		if oldest := q.oldestExpired(); oldest >= 0 {
			return Choice{Index: oldest, Drop: true}
		}
	}
	if len(q.kept) > 0 && q.schedule == nil && q.now-q.kept[0].queuedAt >= q.link.NeverDropWait {
		return Choice{Index: q.find(q.kept[0].number)}
	}
	if q.policy != nil {
		b := &q.backlog
		b.Now, b.Waiting, b.Room, b.PerPacket, b.Packed, b.exits = q.now, tickets, room, perPacket, q.packed, q.exits
		choice = b.ask(q.policy)
		choice.Drop = choice.Drop && !q.neverDrops(tickets[choice.Index].Flow)
	}
	return choice
}

// oldestExpired returns a place in the front, or −1. A lane's leader is its oldest, so no lane need be searched.
func (q *Queue[T]) oldestExpired() int {
	tickets, oldest := q.front.tickets(), -1
	for i := range tickets {
		t := &tickets[i]
		if q.patience.spent(t.Flow, t.Age(q.now)) && !q.neverDrops(t.Flow) && (oldest < 0 || t.number < tickets[oldest].number) {
			oldest = i
		}
	}
	return oldest
}

// take removes a choice from the queue, and describes it.
func (q *Queue[T]) take(choice Choice, into *Departure[T]) {
	ticket := &q.front.tickets()[choice.Index]
	into.Payload, into.Wait, into.Dropped = q.front.payloads()[choice.Index], ticket.Age(q.now), choice.Drop
	into.Late = len(q.kept) > 0 && q.neverDrops(ticket.Flow) && (q.now-ticket.QueuedAt)/2 > q.link.NeverDropWait
	q.record(Exit{ticket.number, choice.Drop})
	q.remove(&q.front, choice.Index)
}

func (q *Queue[T]) record(exit Exit) {
	q.exits++
	if q.logs {
		q.log = append(q.log, exit)
	}
}
