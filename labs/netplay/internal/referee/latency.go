package referee

import (
	"slices"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
)

// A Latency is one measurement, in microseconds. It is at a negative time if it came before the first tick.
type Latency struct {
	AtUS        int64 `json:"at_us"`
	RoundTripUS int64 `json:"round_trip_us"`
	// PathUS is the round trip without what the server added.
	PathUS int64 `json:"path_us"`
}

// Medians returns the median round trip and the median real path, or 0 if there are no measurements.
func Medians(latencies []Latency) (whole, path time.Duration) {
	if len(latencies) == 0 {
		return 0, 0
	}
	median := func(of func(Latency) int64) time.Duration {
		values := make([]int64, 0, 16)
		for _, latency := range latencies {
			values = append(values, of(latency))
		}
		slices.Sort(values)
		return micros(values[(len(values)-1)/2])
	}
	return median(func(m Latency) int64 { return m.RoundTripUS }), median(func(m Latency) int64 { return m.PathUS })
}

// Longest returns the longest of the round trips, or 0 if there are none.
func Longest(latencies []Latency) time.Duration {
	var worst int64
	for _, latency := range latencies {
		worst = max(worst, latency.RoundTripUS)
	}
	return micros(worst)
}

// Allowance returns how far time warp may rewind for a command. That is the player's worst round trip, plus the time
// that the command was queued for a trace's send opportunity, a tick and a frame, up to the game's cap.
func Allowance(g netplay.Game, worst, queued time.Duration) time.Duration {
	// frameAge is how much older than its tick the frame that a player reacts to may be.
	const frameAge = 50 * time.Millisecond
	return min(worst+queued+g.Tick+frameAge, numeric.FromMillis(g.Netplay.MaxRewindMS))
}
