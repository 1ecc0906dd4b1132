package uplink

import "slices"

// Yielding returns a policy that follows another, except that some flows give way
// to others. Flow i gives way to those of yieldsTo[i], of which the first that has a
// command waiting goes in its place. A flow beyond the lists gives way to none.
//
// Use it where commands compete, as when only the first of two shots can take a kill.
// Of that flow's commands it takes the one queued nearest to the command that gives way.
func Yielding(policy Policy, yieldsTo [][]Flow) Policy {
	y := &yielding{policy: orFIFO(policy)}
	for _, flows := range yieldsTo {
		y.yieldsTo = append(y.yieldsTo, slices.Clone(flows))
	}
	return y
}

type yielding struct {
	policy   Policy
	yieldsTo [][]Flow
}

func (y *yielding) Unwrap() Policy { return y.policy }

func (y *yielding) Choose(backlog Backlog) Choice {
	choice := backlog.ask(y.policy)
	if choice.Drop {
		return choice
	}
	waiting := backlog.Waiting
	for _, flow := range of(y.yieldsTo, waiting[choice.Index].Flow) {
		for distance := 1; distance < len(waiting); distance++ {
			for _, i := range [...]int{choice.Index + distance, choice.Index - distance} {
				if i >= 0 && i < len(waiting) && waiting[i].Flow == flow {
					return Choice{Index: i}
				}
			}
		}
	}
	return choice
}
