package uplink

import "time"

// races says in which futures jitter lets one packet overtake another. Each packet has its own delay in each future.
type races struct {
	// step is the unit of a packet's head start: a quarter of the jitter.
	step time.Duration
	won  [racers][racers][2*longestStart + 1]Futures
}

const (
	// racers is how many packets in a row have independent delays.
	racers = 8
	// longestStart is the head start, in steps, that no jitter makes up.
	longestStart = 14
)

func newRaces(jitter time.Duration) *races {
	// The delays are spread evenly over 64 levels, whose standard deviation is about 4 steps.
	const levelsPerStep = 4.6
	level := func(packet, future int) int {
		strides := [racers]int{37, 23, 45, 13, 51, 5, 59, 33}
		return (future*strides[packet] + 9*packet) % 64
	}
	r := &races{step: max(1, jitter/4)}
	for first := range racers {
		for second := range racers {
			for future := range 64 {
				gained := float64(level(first, future) - level(second, future))
				for start := -longestStart; start <= longestStart && float64(start)*levelsPerStep < gained; start++ {
					r.won[first][second][start+longestStart] |= 1 << future
				}
			}
		}
	}
	return r
}

// overtakes returns the futures in which the second to leave reaches the prize before the first.
func (r *races) overtakes(first, second contender) Futures {
	start := second.At - first.At
	switch {
	case first.packet != second.packet:
		steps := min(max(start/r.step, -longestStart), longestStart)
		return r.won[first.packet&(racers-1)][second.packet&(racers-1)][steps+longestStart]
	case start < 0:
		return AllFutures
	default:
		return 0
	}
}
