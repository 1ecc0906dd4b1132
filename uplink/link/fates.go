package link

import (
	"slices"
	"time"

	"saucerhunt/internal/numeric"
)

// Fates returns what a sender can expect of the wire, knowing only its config: one or more
// equally likely delays, and the share of commands that are lost with all their repeats.
func (c Config) Fates() (delays []time.Duration, lost float64) {
	c = c.Effective()
	arrives, latency := float64((1-c.Loss)*(1-c.BurstLoss)), numeric.FromMillis(c.LatencyMS)
	if c.TracedLatency() {
		rtts := c.Recording.Samples.RTTs
		arrives = float64(arrives * (float64(c.Recording.replies) / float64(len(rtts))))
	}
	lost = 1 - arrives
	for range c.Repeats {
		lost = float64(lost * (1 - arrives))
	}
	// These are the means of the normal distribution's four quarters.
	for i, z := range []float64{-1.271, -0.325, 0.325, 1.271} {
		if c.TracedLatency() {
			latency = c.Recording.spread[(2*i+1)*len(c.Recording.spread)/8]
		}
		delays = append(delays, max(0, latency+numeric.FromMillis(z*c.JitterMS)))
	}
	return slices.Compact(delays), lost
}

// CommandTime returns how long a packet of one command keeps the link busy.
func (c Config) CommandTime() time.Duration {
	spec := NewSpec(c, 0, nil)
	return max(spec.queue.SendTime(c.CommandBytes), c.Spacing())
}
