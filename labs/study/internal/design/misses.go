package design

import (
	"fmt"
	"math"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
)

// Measured is how a trial really ran. What the browser did not report is undefined.
type Measured struct {
	RoundTripMS, PathMS results.Number
	FPS, LongestFrameMS results.Number
}

// A Miss is a way in which a trial was not played as designed.
type Miss struct {
	// Reason is one of a few phrases, and Detail has the figures.
	Reason, Detail string
}

// Judge holds a finished trial of a condition to the [analysis] table. A Miss has the first reason, and the figures of all.
func (p Plan) Judge(condition int, m Measured) (_ Miss, missed bool) {
	const latency, frames = "latency off target", "frame rate too low"
	rules := p.Analysis
	c := p.Conditions[condition]
	roundTrip := float64(m.RoundTripMS)
	var misses []Miss
	switch {
	case c.LatencyMS == 0 && !c.Traced:
		if roundTrip > rules.MaxUnheldMS+c.JitterMS {
			misses = append(misses, Miss{latency, fmt.Sprintf("round trip %.0f ms with none added, over %v", roundTrip, rules.MaxUnheldMS+c.JitterMS)})
		}
	// One trial meets only a stretch of a trace, so only its path can be judged.
	case float64(m.PathMS) > c.LatencyMS+rules.LatencyToleranceMS,
		!c.Traced && math.Abs(roundTrip-c.LatencyMS) > rules.LatencyToleranceMS+c.JitterMS:
		misses = append(misses, Miss{latency, fmt.Sprintf("round trip %.0f ms for %v, on a path of %.0f", roundTrip, c.LatencyMS, m.PathMS)})
	}
	switch {
	case !m.FPS.Defined() && rules.MinFPS > 0:
		misses = append(misses, Miss{"frame rate unknown", "the browser did not report its frame rate"})
	case float64(m.FPS) < rules.MinFPS:
		misses = append(misses, Miss{frames, fmt.Sprintf("%.1f frames a second, under %v", math.Floor(10*float64(m.FPS))/10, rules.MinFPS)})
	case float64(m.LongestFrameMS) > rules.MaxStallMS:
		misses = append(misses, Miss{frames, fmt.Sprintf("a frame of %.0f ms, over %v", m.LongestFrameMS, rules.MaxStallMS)})
	}
	if misses == nil {
		return Miss{}, false
	}
	return Miss{misses[0].Reason, strings.Join(lists.Each(misses, func(m Miss) string { return m.Detail }), "; ")}, true
}
