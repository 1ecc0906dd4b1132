package uplink

import (
	"slices"
	"sort"
)

// An Impact is an amount of whatever a game values, in a unit of the caller's
// choosing. It is an integer so that every processor ranks commands alike.
type Impact int64

// A Line is a flow's expected impact against the delay of its commands.
type Line struct {
	// Base is the expected impact with no delay.
	Base Impact
	// PerSecond is what a second of delay adds: negative if delay does harm.
	PerSecond Impact
}

// Priority returns the policy that sends the command whose line falls most
// steeply, which maximizes the total expected impact of those waiting. Equal
// slopes keep their order of arrival. Flow i has lines[i], and a flow beyond
// them has a flat line.
//
// It can starve a flow for as long as steeper ones keep the link busy. Given
// directly to a Queue, it costs little however long the queue is. Called from
// another policy, it looks at every waiting command.
func Priority(lines []Line) Policy { return &priority{lines: slices.Clone(lines)} }

type priority struct{ lines []Line }

func (p *priority) Choose(backlog Backlog) Choice {
	best, steepest := 0, p.slope(backlog.Waiting[0].Flow)
	for i, ticket := range backlog.Waiting {
		if slope := p.slope(ticket.Flow); slope < steepest {
			best, steepest = i, slope
		}
	}
	return Choice{Index: best}
}

// place returns where a new command of the flow goes among tickets that are in sending order.
func (p *priority) place(flow Flow, sorted []Ticket) int {
	slope := p.slope(flow)
	return sort.Search(len(sorted), func(i int) bool { return p.slope(sorted[i].Flow) > slope })
}

func (p *priority) slope(flow Flow) Impact {
	if uint(flow) < uint(len(p.lines)) {
		return p.lines[flow].PerSecond
	}
	return 0
}
