package results

import (
	"math"
	"slices"
	"time"
)

// Probes are the round trips of a recorded link, in order and a Step apart. A negative one was lost.
type Probes struct {
	RTTs       []time.Duration
	Step       time.Duration
	Duplicates int
}

// A Distribution describes some round trips in milliseconds. SD is the sample's.
// P95 is the smallest that is no less than 95% of them.
type Distribution struct {
	Mean   Number `json:"mean"`
	Median Number `json:"median"`
	P95    Number `json:"p95"`
	SD     Number `json:"sd"`
	Min    Number `json:"min"`
	Max    Number `json:"max"`
}

// LossRuns describes the runs of consecutive losses. Their lengths are in probes.
type LossRuns struct {
	Count   int    `json:"count"`
	Longest int    `json:"longest"`
	Mean    Number `json:"mean"`
}

// Millis returns a duration in milliseconds.
func Millis(d time.Duration) Number { return Number(d) / Number(time.Millisecond) }

// Replies returns the round trips that were not lost, shortest first.
func (p Probes) Replies() []time.Duration {
	replies := slices.DeleteFunc(slices.Clone(p.RTTs), func(rtt time.Duration) bool { return rtt < 0 })
	slices.Sort(replies)
	return replies
}

// DistributionOf describes sorted durations, which are whole microseconds.
func DistributionOf(sorted []time.Duration) Distribution {
	none, n := Undefined(), len(sorted)
	if n == 0 {
		return Distribution{none, none, none, none, none, none}
	}
	var total int64
	for _, d := range sorted {
		total += d.Microseconds()
	}
	mean := Number(total) / Number(1000*int64(n))
	var squares Number
	for _, d := range sorted {
		deviation := Millis(d) - mean
		squares += Number(deviation * deviation) // the conversion keeps any processor from fusing the two
	}
	return Distribution{
		Mean: mean, Median: Millis(sorted[(n-1)/2]+sorted[n/2]) / 2, P95: Millis(sorted[(95*n+99)/100-1]),
		SD: Number(math.Sqrt(float64(squares) / float64(n-1))), Min: Millis(sorted[0]), Max: Millis(sorted[n-1]),
	}
}

// LossRuns finds the runs of losses.
func (p Probes) LossRuns() LossRuns {
	var runs LossRuns
	lost, length := 0, 0
	for _, rtt := range p.RTTs {
		if rtt >= 0 {
			length = 0
			continue
		}
		if length == 0 {
			runs.Count++
		}
		lost, length = lost+1, length+1
		runs.Longest = max(runs.Longest, length)
	}
	runs.Mean = Number(lost) / Number(runs.Count)
	return runs
}

// Opportunities are the times, in order, at which a link may send a packet.
// The last is above 0, and is when the trace repeats.
type Opportunities []time.Duration

// OpportunityBytes is the most that one opportunity carries.
const OpportunityBytes = 1500

// Length is the time after which the trace repeats.
func (o Opportunities) Length() time.Duration { return o[len(o)-1] }

// Rate is the mean capacity in Mbit/s.
func (o Opportunities) Rate() Number { return megabitsPerSecond(len(o), o.Length()) }

// Rates returns the capacity in Mbit/s over each of so many equal parts of the trace.
func (o Opportunities) Rates(parts int) []Number {
	counts := make([]int, parts)
	for _, at := range o {
		// A part includes its end, as the trace does, and time 0 is the end of the last repeat.
		part := (at.Microseconds()*int64(parts) + o.Length().Microseconds() - 1) / o.Length().Microseconds()
		counts[(int(part)+parts-1)%parts]++
	}
	rates := make([]Number, parts)
	for i, n := range counts {
		rates[i] = megabitsPerSecond(n*parts, o.Length())
	}
	return rates
}

func megabitsPerSecond(packets int, over time.Duration) Number {
	return Number(packets) * 8 * OpportunityBytes / Number(over.Microseconds())
}

// LongestGap is the longest time with no opportunity, which may be the one before the first.
func (o Opportunities) LongestGap() time.Duration {
	longest := o[0]
	for i := 1; i < len(o); i++ {
		longest = max(longest, o[i]-o[i-1])
	}
	return longest
}
