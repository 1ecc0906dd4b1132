package uplink

import (
	"slices"
	"time"
)

// Accumulator returns the policy in which a command gathers priority while it
// waits, at its flow's weight, and the one with the most goes next. It joins with
// one step's worth, as it would in an engine that adds once a frame. Flow i has
// weights[i], which must not be negative, and a flow beyond them has 0.
//
// It starves no flow whose weight is above 0, unless the link is overloaded for good.
func Accumulator(weights []int64, step time.Duration) Policy {
	return &accumulator{slices.Clone(weights), max(0, step)}
}

type accumulator struct {
	weights []int64
	step    time.Duration
}

func (a *accumulator) Choose(backlog Backlog) Choice {
	var best int
	var bestWeight, bestTime int64
	for i := range backlog.Waiting {
		ticket := &backlog.Waiting[i]
		// An older command of no less weight has gathered at least as much.
		if weight := of(a.weights, ticket.Flow); weight > bestWeight {
			if gathering := int64(backlog.Now - ticket.QueuedAt + a.step); i == 0 || productIsLess(bestWeight, bestTime, weight, gathering) {
				best, bestWeight, bestTime = i, weight, gathering
			}
		}
	}
	return Choice{Index: best}
}
