package uplink

import (
	"slices"
	"time"
)

// LongestWait returns a policy that follows another, except that a command that
// has waited as long as the limit goes next, the oldest first. So it waits
// further only for the link and for older commands. The other policy may still
// drop it sooner. A nil policy is FIFO.
func LongestWait(policy Policy, limit time.Duration) Policy {
	return &longestWait{orFIFO(policy), limit}
}

type longestWait struct {
	policy Policy
	limit  time.Duration
}

func (l *longestWait) Unwrap() Policy { return l.policy }

func (l *longestWait) Choose(backlog Backlog) Choice {
	if backlog.Now-backlog.Waiting[0].QueuedAt >= l.limit {
		return Choice{}
	}
	return l.policy.Choose(backlog)
}

// Expiring returns a policy that follows another, but first drops every command
// that has waited longer than its flow's limit. Flow i has limits[i], and a flow
// beyond them has no limit. A negative limit drops all of a flow's commands.
func Expiring(policy Policy, limits []time.Duration) Policy {
	return &expiring{orFIFO(policy), slices.Clone(limits)}
}

type expiring struct {
	policy   Policy
	patience patience
}

func (e *expiring) Unwrap() Policy { return e.policy }

func (e *expiring) Choose(backlog Backlog) Choice {
	for i := range backlog.Waiting {
		if ticket := &backlog.Waiting[i]; e.patience.spent(ticket.Flow, ticket.Age(backlog.Now)) {
			return Choice{Index: i, Drop: true}
		}
	}
	return e.policy.Choose(backlog)
}

// patience is each flow's longest wait.
type patience []time.Duration

func (p patience) spent(flow Flow, wait time.Duration) bool {
	return uint(flow) < uint(len(p)) && wait > p[flow]
}

func orFIFO(policy Policy) Policy {
	if policy == nil {
		return FIFO()
	}
	return policy
}
