package link

import (
	"fmt"
	"math"
	"time"

	"saucerhunt/internal/numeric"
)

// Warnings names the ways in which the network is not what its keys suggest.
func (c Config) Warnings() []string {
	var warnings []string
	if r := c.Recording; c.Traced() {
		for _, note := range r.Notes {
			if note != r.StepNote || !r.UsualStep && c.TraceStepMS == 0 {
				warnings = append(warnings, "In network.trace: "+note)
			}
		}
	}
	c = c.Effective()
	if c.JitterMS == 0 {
		return warnings
	}
	latencies := []time.Duration{numeric.FromMillis(c.LatencyMS)}
	if c.TracedLatency() {
		latencies = c.Recording.spread
	}
	var cut, raised float64
	for _, latency := range latencies {
		z := latency.Seconds() * 1000 / c.JitterMS
		below := math.Erfc(z/math.Sqrt2) / 2
		cut += below / float64(len(latencies))
		raised += c.JitterMS * (math.Exp(-z*z/2)/math.Sqrt(2*math.Pi) - z*below) / float64(len(latencies))
	}
	const matters = 0.01
	if cut < matters {
		return warnings
	}
	return append(warnings, fmt.Sprintf("A jitter of %g ms is large for this latency: about %.0f%% of the draws are cut at zero delay, "+
		"which raises the mean by %.1f ms and narrows the spread.", c.JitterMS, 100*cut, raised))
}
