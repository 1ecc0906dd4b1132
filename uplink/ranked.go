package uplink

// Priority returns the policy that sends the command whose line falls most
// steeply for the time that it takes to send, which maximizes the total expected
// impact of those waiting. Equal ones keep their order of arrival. Flow i has
// lines[i], and a flow beyond them has a flat line.
//
// It can starve a flow for as long as steeper ones keep the link busy. Given
// directly to a Queue, it costs little however long the queue is. Called from
// another policy, it looks at every waiting command.
func Priority(lines []Line) Policy {
	p := &ranked{perSendTime: true}
	for _, line := range lines {
		p.keys = append(p.keys, int64(line.PerSecond))
	}
	return p
}

// Strict returns the policy that sends the highest rank first, and equal ranks
// in order of arrival. Flow i has ranks[i], and a flow beyond them has rank 0.
// It starves and costs as Priority does.
func Strict(ranks []int64) Policy {
	p := &ranked{}
	for _, rank := range ranks {
		p.keys = append(p.keys, -rank)
	}
	return p
}

// ranked sends the lowest key first.
type ranked struct {
	keys        []int64
	perSendTime bool
}

func (p *ranked) Choose(backlog Backlog) Choice {
	best := 0
	for i := range backlog.Waiting {
		if p.precedes(&backlog.Waiting[i], &backlog.Waiting[best]) {
			best = i
		}
	}
	return Choice{Index: best}
}

func (p *ranked) precedes(a, b *Ticket) bool {
	if p.perSendTime {
		return lessPerTime(p.key(a.Flow), a.SendTime, p.key(b.Flow), b.SendTime)
	}
	return p.key(a.Flow) < p.key(b.Flow)
}

func (p *ranked) key(flow Flow) int64 { return of(p.keys, flow) }
