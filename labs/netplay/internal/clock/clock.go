// Package clock estimates a server's clock from a client's exchanges with it,
// as the ASSS wiki's page "Latency" describes for Subspace, and adds a filter.
package clock

import (
	"math"
	"slices"
	"time"
)

// A Sample is one exchange: the client's clock when it asked and when the
// answer came, and the server's clock in that answer.
type Sample struct{ Sent, Received, Server time.Duration }

func (s Sample) roundTrip() time.Duration { return s.Received - s.Sent }

// An Estimator follows one server. Set Split and Filter before the first Add.
type Estimator struct {
	// Split is the share of a round trip that the answer is taken to have needed. Subspace's clients take 0.6.
	Split float64
	// Filter averages the last few samples, and leaves out any whose round trip
	// is unusually long. Without it, each sample sets the clock.
	Filter bool

	samples []Sample
	offset  time.Duration
}

const (
	window = 8
	// slack is the least difference in round trips that can make a sample an outlier.
	slack = 10 * time.Millisecond
)

// Add takes an exchange into account.
func (e *Estimator) Add(s Sample) {
	if !e.Filter || e.Synced() && e.jumped(s) {
		e.samples = e.samples[:0]
	}
	if len(e.samples) == window {
		e.samples = slices.Delete(e.samples, 0, 1)
	}
	e.samples = append(e.samples, s)
	longest := e.outlierLimit()
	if s.roundTrip() > longest {
		return
	}
	var sum, n time.Duration
	for _, s := range e.samples {
		if s.roundTrip() <= longest {
			back := s.roundTrip().Microseconds() * int64(math.Round(e.Split*1000)) / 1000
			sum += s.Server + time.Duration(back)*time.Microsecond - s.Received
			n++
		}
	}
	e.offset = sum / n
}

// jumped reports whether a sample contradicts the estimate. The server's clock was
// read between the sample's two times, and the estimate is right to within a round trip.
func (e *Estimator) jumped(s Sample) bool {
	doubt := e.outlierLimit()
	return s.Server < s.Sent+e.offset-doubt || s.Server > s.Received+e.offset+doubt
}

// outlierLimit returns the longest round trip that is not an outlier: as far above the median as the shortest is below it.
func (e *Estimator) outlierLimit() time.Duration {
	trips := make([]time.Duration, len(e.samples))
	for i, s := range e.samples {
		trips[i] = s.roundTrip()
	}
	slices.Sort(trips)
	return 2*trips[(len(trips)-1)/2] - trips[0] + slack
}

// Synced reports whether there has been a sample.
func (e *Estimator) Synced() bool { return len(e.samples) > 0 }

// Offset returns what to add to the client's clock to get the server's.
func (e *Estimator) Offset() time.Duration { return e.offset }
