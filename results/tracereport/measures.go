package tracereport

import (
	"math"
	"time"

	"saucerhunt/results"
)

// A distribution describes some round trips in milliseconds. SD is the sample's.
// P95 is the smallest that is no less than 95% of them.
type distribution struct {
	Mean   results.Number `json:"mean"`
	Median results.Number `json:"median"`
	P95    results.Number `json:"p95"`
	SD     results.Number `json:"sd"`
	Min    results.Number `json:"min"`
	Max    results.Number `json:"max"`
}

// lossRuns describes the runs of consecutive losses. Their lengths are in probes.
type lossRuns struct {
	Count   int            `json:"count"`
	Longest int            `json:"longest"`
	Mean    results.Number `json:"mean"`
}

func inMS(d time.Duration) results.Number {
	return results.Number(d) / results.Number(time.Millisecond)
}

// distributionOf describes sorted durations, which are whole microseconds.
func distributionOf(sorted []time.Duration) distribution {
	none, n := results.Undefined(), len(sorted)
	if n == 0 {
		return distribution{none, none, none, none, none, none}
	}
	var total int64
	for _, d := range sorted {
		total += d.Microseconds()
	}
	mean := results.Number(total) / results.Number(1000*int64(n))
	var squares results.Number
	for _, d := range sorted {
		deviation := inMS(d) - mean
		squares += results.Number(deviation * deviation) // the conversion keeps any processor from fusing the two
	}
	return distribution{
		Mean: mean, Median: inMS(sorted[(n-1)/2]+sorted[n/2]) / 2, P95: inMS(sorted[(95*n+99)/100-1]),
		SD: results.Number(math.Sqrt(float64(squares) / float64(n-1))), Min: inMS(sorted[0]), Max: inMS(sorted[n-1]),
	}
}

func lossRunsOf(rtts []time.Duration) lossRuns {
	var runs lossRuns
	lost, length := 0, 0
	for _, rtt := range rtts {
		if rtt >= 0 {
			length = 0
			continue
		}
		if length == 0 {
			runs.Count++
		}
		lost++
		length++
		runs.Longest = max(runs.Longest, length)
	}
	runs.Mean = results.Number(lost) / results.Number(runs.Count)
	return runs
}

// opportunities are the times, in order, at which a link may send a packet.
// The last is above 0, and is when the trace repeats.
type opportunities []time.Duration

// opportunityBytes is what an opportunity counts for in a rate: its 1,504 bytes less a full packet's 4 of framing.
const opportunityBytes = 1500

// Length is the time after which the trace repeats.
func (o opportunities) Length() time.Duration { return o[len(o)-1] }

// Rate is the mean capacity in Mbit/s.
func (o opportunities) Rate() results.Number { return megabitsPerSecond(len(o), o.Length()) }

// Rates returns the capacity in Mbit/s over each of so many equal parts of the trace.
func (o opportunities) Rates(parts int) []results.Number {
	counts := make([]int, parts)
	for _, at := range o {
		// A part includes its end, as the trace does, and time 0 is the end of the last repeat.
		part := (at.Microseconds()*int64(parts) + o.Length().Microseconds() - 1) / o.Length().Microseconds()
		counts[(int(part)+parts-1)%parts]++
	}
	rates := make([]results.Number, parts)
	for i, n := range counts {
		rates[i] = megabitsPerSecond(n*parts, o.Length())
	}
	return rates
}

func megabitsPerSecond(packets int, over time.Duration) results.Number {
	return results.Number(packets) * 8 * opportunityBytes / results.Number(over.Microseconds())
}

// LongestGap is the longest time with no opportunity, which may be the one before the first.
func (o opportunities) LongestGap() time.Duration {
	longest := o[0]
	for i := 1; i < len(o); i++ {
		longest = max(longest, o[i]-o[i-1])
	}
	return longest
}
