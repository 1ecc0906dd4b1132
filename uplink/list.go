package uplink

import "slices"

// A list holds commands in order, with their tickets side by side for a policy to read.
// Taking from either end, or adding to the back, costs the same however long it is.
type list[T any] struct {
	// The commands are those from head on.
	allTickets  []Ticket
	allPayloads []T
	head        int
}

func (l *list[T]) len() int          { return len(l.allTickets) - l.head }
func (l *list[T]) tickets() []Ticket { return l.allTickets[l.head:] }
func (l *list[T]) payloads() []T     { return l.allPayloads[l.head:] }

func (l *list[T]) reset() {
	clear(l.allPayloads)
	l.allTickets, l.allPayloads, l.head = l.allTickets[:0], l.allPayloads[:0], 0
}

// push adds a command at the back, and returns its ticket for the caller to fill in whole.
// That is much quicker than copying a ticket which has just been filled in.
func (l *list[T]) push(payload T) *Ticket {
	if len(l.allTickets) == cap(l.allTickets) {
		l.makeRoom()
	}
	n := len(l.allTickets)
	l.allTickets, l.allPayloads = l.allTickets[:n+1], l.allPayloads[:n+1]
	l.allPayloads[n] = payload
	return &l.allTickets[n]
}

// makeRoom reuses the room that removed commands left at the front, and adds more if that is under half.
func (l *list[T]) makeRoom() {
	n := copy(l.allTickets, l.tickets())
	copy(l.allPayloads, l.payloads())
	clear(l.allPayloads[n:])
	const least = 32
	l.allTickets, l.head = slices.Grow(l.allTickets[:n], max(n, least)), 0
	l.allPayloads = slices.Grow(l.allPayloads[:n], cap(l.allTickets)-n)
}

// moveLastTo puts the last command at an earlier place.
func (l *list[T]) moveLastTo(i int) {
	tickets, payloads := l.tickets(), l.payloads()
	ticket, payload := tickets[len(tickets)-1], payloads[len(payloads)-1]
	copy(tickets[i+1:], tickets[i:])
	copy(payloads[i+1:], payloads[i:])
	tickets[i], payloads[i] = ticket, payload
}

// remove closes the hole from the nearer end.
func (l *list[T]) remove(i int) {
	var released T
	tickets, payloads := l.tickets(), l.payloads()
	if last := len(tickets) - 1; i > last-i {
		copy(tickets[i:], tickets[i+1:])
		copy(payloads[i:], payloads[i+1:])
		payloads[last] = released
		l.allTickets, l.allPayloads = l.allTickets[:l.head+last], l.allPayloads[:l.head+last]
		return
	}
	copy(tickets[1:], tickets[:i])
	copy(payloads[1:], payloads[:i])
	l.removeFirst()
}

func (l *list[T]) removeFirst() {
	var released T
	l.allPayloads[l.head] = released
	l.head++
}
