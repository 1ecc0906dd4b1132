package tracereport

import (
	"math"
	"slices"
	"testing"
	"time"

	"saucerhunt/results"
	"saucerhunt/uplink/trace"
)

func inMillis(values ...time.Duration) []time.Duration {
	for i := range values {
		values[i] = max(trace.Lost, values[i]*time.Millisecond)
	}
	return values
}

func TestProbes(t *testing.T) {
	probes := trace.Trace{RTTs: inMillis(-1, 9, 2, -1, -1, -1, 4, 5)}
	want := distribution{Mean: 5, Median: 4.5, P95: 9, SD: results.Number(math.Sqrt(26.0 / 3)), Min: 2, Max: 9}
	if got := distributionOf(probes.Replies()); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := lossRunsOf(probes.RTTs); got != (lossRuns{Count: 2, Longest: 3, Mean: 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestOpportunities(t *testing.T) {
	times := opportunities(inMillis(5, 6, 6, 10, 12))
	if times.Rate() != 5 || times.LongestGap() != 5*time.Millisecond || !slices.Equal(times.Rates(2), []results.Number{6, 4}) {
		t.Errorf("got %v Mbit/s, in halves %v, and a gap of %v", times.Rate(), times.Rates(2), times.LongestGap())
	}
}
