package uplink

import "time"

// An inFlowOrder policy never takes a command while an older one of the same flow
// and send time waits. It need see only the oldest of those, so a Queue keeps the
// rest in lanes. A send then costs no more on an overloaded link than on an idle one.
type inFlowOrder interface {
	// orderedFlows returns for how many flows, from 0, that holds.
	orderedFlows() int
}

func orderedFlows(policy Policy) int {
	if ordered, ok := policy.(inFlowOrder); ok {
		return ordered.orderedFlows()
	}
	return 0
}

func (p *ranked) orderedFlows() int      { return len(p.keys) }
func (a *accumulator) orderedFlows() int { return len(a.weights) }
func (l *longestWait) orderedFlows() int { return orderedFlows(l.policy) }

func (e *expiring) orderedFlows() int {
	if _, isFIFO := e.policy.(fifo); isFIFO { // which needs lanes only so that the expired are quick to find
		return len(e.patience)
	}
	return orderedFlows(e.policy)
}

// A lane holds the commands of one flow that wait behind its leader, which the policy sees.
type lane[T any] struct {
	// leader is that command's number, or 0 if there is none.
	leader   uint64
	sendTime time.Duration
	behind   list[T]
}

// holds reports whether the lane is to keep a command. One that it does not keep may become its leader.
func (l *lane[T]) holds(number uint64, sendTime time.Duration) bool {
	if l.leader == 0 {
		l.leader, l.sendTime = number, sendTime
		return false
	}
	return l.sendTime == sendTime
}
