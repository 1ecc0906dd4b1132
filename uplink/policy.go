package uplink

import "time"

// A Policy decides which waiting command leaves next. The policies of this
// package keep no state, so queues on different goroutines can share one.
type Policy interface {
	Choose(Backlog) Choice
}

// A Backlog is the queue at the moment of a send.
type Backlog struct {
	Now time.Duration
	// Waiting is never empty, and holds the oldest command first. A policy
	// must neither change nor keep it.
	Waiting []Ticket
	// Room is how many more commands this packet takes, and PerPacket how many each later one does.
	Room, PerPacket int
}

// A Choice is a Policy's answer.
type Choice struct {
	// Index is a position in Backlog.Waiting.
	Index int
	// Drop discards that command instead of sending it.
	Drop bool
}

// FIFO returns the policy that sends commands in order of arrival.
func FIFO() Policy { return fifo{} }

type fifo struct{}

func (fifo) Choose(Backlog) Choice { return Choice{} }
