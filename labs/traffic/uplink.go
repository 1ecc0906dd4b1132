package traffic

import (
	"math"

	"saucerhunt/uplink/link"
)

// An Uplink is what one of a capture's clients sends, on average, during play.
type Uplink struct {
	// MedianGapMS is NaN if the capture dropped too many packets to show it.
	MedianGapMS, MeanGapMS float64
	// Irregular means that the gaps are nearer to random than to clockwork.
	Irregular bool
	// PayloadBytes is the mean, and HeaderBytes is IP's and UDP's.
	PayloadBytes, HeaderBytes int
}

// Uplink returns the clients' traffic to the server.
func (c Capture) Uplink() Uplink {
	up := &c.capture.ToServer
	hundredths := func(ms float64) float64 { return math.Round(100*ms) / 100 }
	return Uplink{
		MedianGapMS: hundredths(up.Gaps.QuantileMS(0.5)), MeanGapMS: hundredths(1000 / up.ActivePerSecond()),
		Irregular:    up.ActivePerSecond() == up.PerSecond() && up.Gaps.Variation() > 0.5,
		PayloadBytes: int(math.Round(up.MeanBytes())), HeaderBytes: c.capture.Overhead(),
	}
}

// GapMS returns the time from one chance to send to the next: the median gap, or the mean where packets come in bursts or the median is unknown.
func (u Uplink) GapMS() float64 {
	if math.IsNaN(u.MedianGapMS) || u.MedianGapMS < u.MeanGapMS/10 {
		return u.MeanGapMS
	}
	return u.MedianGapMS
}

// Kbps returns its bit rate, with headers.
func (u Uplink) Kbps() float64 { return 8 * float64(u.PayloadBytes+u.HeaderBytes) / u.MeanGapMS }

// Flow returns it as background traffic. No capture shows what a message is worth, so those keys are guesses:
// a hundredth of a point, gone in a second.
func (u Uplink) Flow(name string) link.FlowConfig {
	return link.FlowConfig{
		Name: name, SizeBytes: u.PayloadBytes, IntervalMS: max(1, u.MeanGapMS), Random: u.Irregular, Rank: 1, Impact: 0.01, WorthlessAfterMS: 1000,
	}
}
