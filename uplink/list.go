package uplink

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

func (l *list[T]) insert(i int, ticket *Ticket, payload T) {
	if len(l.allTickets) == cap(l.allTickets) && l.head >= l.len() {
		l.compact()
	}
	l.allTickets, l.allPayloads = append(l.allTickets, Ticket{}), append(l.allPayloads, payload)
	tickets := l.tickets()
	if i < len(tickets)-1 {
		payloads := l.payloads()
		copy(tickets[i+1:], tickets[i:])
		copy(payloads[i+1:], payloads[i:])
		payloads[i] = payload
	}
	// A ticket has just been filled in, and the processor stalls if it is then copied in wider pieces.
	to := &tickets[i]
	to.Flow, to.QueuedAt, to.Renewed, to.SendTime = ticket.Flow, ticket.QueuedAt, ticket.Renewed, ticket.SendTime
	to.Worth, to.Deadline, to.Target, to.size, to.number = ticket.Worth, ticket.Deadline, ticket.Target, ticket.size, ticket.number
}

// remove closes the hole from the nearer end.
func (l *list[T]) remove(i int) {
	tickets, payloads := l.tickets(), l.payloads()
	last := len(tickets) - 1
	var released T
	if i >= last-i {
		if i < last {
			copy(tickets[i:], tickets[i+1:])
			copy(payloads[i:], payloads[i+1:])
		}
		payloads[last] = released
		l.allTickets, l.allPayloads = l.allTickets[:l.head+last], l.allPayloads[:l.head+last]
		return
	}
	if i > 0 {
		copy(tickets[1:], tickets[:i])
		copy(payloads[1:], payloads[:i])
	}
	payloads[0] = released
	l.head++
}

// compact reuses the room that removed commands left at the front.
func (l *list[T]) compact() {
	n := copy(l.allTickets, l.tickets())
	copy(l.allPayloads, l.payloads())
	clear(l.allPayloads[n:])
	l.allTickets, l.allPayloads, l.head = l.allTickets[:n], l.allPayloads[:n], 0
}
