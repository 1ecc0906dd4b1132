package uplink

import "time"

// A memo keeps BestOrder's answers for one queue. In a simulation, the same flows wait with the same ages again and again.
// It has no entries until it is asked about ages of whole microseconds, which a real clock seldom gives.
type memo struct{ entries []memoEntry }

const memoBits, memoProbes, mostRemembered = 12, 8, 8

type memoEntry struct {
	question
	index uint8
	known bool
}

// A question is all that decides a choice. Each command is its flow, from 1, and above that its age in microseconds.
type question struct {
	policy          *bestOrder
	gap             time.Duration
	room, perPacket int32
	commands        [mostRemembered]uint32
}

// entryFor returns the entry of a choice, which may not be known yet, or nil if the choice cannot be kept.
func (m *memo) entryFor(policy *bestOrder, backlog *Backlog, gap time.Duration) *memoEntry {
	const flowBits, oldest = 7, 30 * time.Second
	if m == nil || len(backlog.Waiting) > mostRemembered {
		return nil
	}
	q, hash := question{policy: policy, gap: gap, room: int32(backlog.Room), perPacket: int32(backlog.PerPacket)}, uint64(gap)
	for i := range backlog.Waiting {
		ticket := &backlog.Waiting[i]
		age := ticket.Age(backlog.Now)
		if age%time.Microsecond != 0 || age < 0 || age > oldest || uint(ticket.Flow) >= 1<<flowBits-1 {
			return nil
		}
		q.commands[i] = uint32(age/time.Microsecond)<<flowBits | uint32(ticket.Flow+1)
		hash = (hash + uint64(q.commands[i])) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	if m.entries == nil {
		m.entries = make([]memoEntry, 1<<memoBits+memoProbes)
	}
	// A question takes the first free entry of its few, or else the last of them.
	few := m.entries[hash>>(64-memoBits):][:memoProbes]
	var entry *memoEntry
	for i := range few {
		if entry = &few[i]; entry.question == q {
			return entry
		}
		if !entry.known {
			break
		}
	}
	*entry = memoEntry{question: q}
	return entry
}
