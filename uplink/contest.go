package uplink

// A contender is a prospect that competes for a prize.
type contender struct {
	*Prospect
	weight Impact
	// packet counts from the one that is being filled. Those under way are below 0.
	packet int
}

// valueOfContest gives each future's prizes to the first who succeed in it. The contenders come in order of leaving, and are reordered.
func valueOfContest(contenders []contender) (total Impact) {
	// This is an insertion sort, since they are nearly in order.
	for i := 1; i < len(contenders); i++ {
		c, place := contenders[i], i
		for ; place > 0 && c.comesBefore(contenders[place-1]); place-- {
			contenders[place] = contenders[place-1]
		}
		contenders[place] = c
	}
	var prize int
	var taken Futures
	for _, c := range contenders {
		if c.Prize != prize {
			prize, taken = c.Prize, 0
		}
		total += c.Worth * (c.Futures &^ taken).Count() * c.weight
		taken |= c.Futures
	}
	return total
}

func (c contender) comesBefore(other contender) bool {
	return c.Prize < other.Prize || c.Prize == other.Prize && c.At < other.At
}

// valueOfContest is the same where jitter may change the order.
func (r *races) valueOfContest(contenders []contender) (total Impact) {
	for i, c := range contenders {
		wins := c.Futures
		for j := 0; j < len(contenders) && wins != 0; j++ {
			switch other := contenders[j]; {
			case other.Prize != c.Prize || wins&other.Futures == 0:
			case j < i:
				wins &^= other.Futures &^ r.overtakes(other, c)
			case j > i:
				wins &^= other.Futures & r.overtakes(c, other)
			}
		}
		total += c.Worth * wins.Count() * c.weight
	}
	return total
}
