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

// An Exclusion is a reason to leave a trial out of the analysis.
type Exclusion struct {
	// Reason is one of a few phrases, and Detail has the figures.
	Reason, Detail string
}

// Judge checks a finished trial against the [analysis] table. The Exclusion has the first reason, and the details of all.
func (p Plan) Judge(condition int, m Measured) (_ Exclusion, excluded bool) {
	const latency, frames = "latency off target", "frame rate too low"
	rules := p.Analysis
	c := p.Conditions[condition]
	roundTrip := float64(m.RoundTripMS)
	var reasons []Exclusion
	switch {
	case c.LatencyMS == 0 && !c.Traced:
		if roundTrip > rules.MaxUnheldMS+c.JitterMS {
			reasons = append(reasons, Exclusion{latency, fmt.Sprintf("round trip %.0f ms with none added, over %v", roundTrip, rules.MaxUnheldMS+c.JitterMS)})
		}
	// One trial meets only a stretch of a trace, so only its path can be judged.
	case float64(m.PathMS) > c.LatencyMS+rules.LatencyToleranceMS,
		!c.Traced && math.Abs(roundTrip-c.LatencyMS) > rules.LatencyToleranceMS+c.JitterMS:
		reasons = append(reasons, Exclusion{latency, fmt.Sprintf("round trip %.0f ms for %v, on a path of %.0f", roundTrip, c.LatencyMS, m.PathMS)})
	}
	switch {
	case !m.FPS.Defined() && rules.MinFPS > 0:
		reasons = append(reasons, Exclusion{"frame rate unknown", "the browser did not report its frame rate"})
	case float64(m.FPS) < rules.MinFPS:
		reasons = append(reasons, Exclusion{frames, fmt.Sprintf("%.1f frames a second, under %v", math.Floor(10*float64(m.FPS))/10, rules.MinFPS)})
	case float64(m.LongestFrameMS) > rules.MaxStallMS:
		reasons = append(reasons, Exclusion{frames, fmt.Sprintf("a frame of %.0f ms, over %v", m.LongestFrameMS, rules.MaxStallMS)})
	}
	if reasons == nil {
		return Exclusion{}, false
	}
	return Exclusion{reasons[0].Reason, strings.Join(lists.Each(reasons, func(m Exclusion) string { return m.Detail }), "; ")}, true
}
