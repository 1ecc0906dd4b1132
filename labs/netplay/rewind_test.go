package netplay

import (
	"fmt"
	"testing"
	"time"
)

func TestRewindWarning(t *testing.T) {
	for _, c := range []struct {
		compensation     string
		chosen, measured time.Duration
		want             string
	}{
		{"none", 1500, 1500, ""},
		{"prediction", 1500, 1500, ""},
		{"timewarp", 1000, 1002, ""},
		{"timewarp", 1500, 0, "Your round trip is 1500 ms, and time warp goes back only 1000 ms. Aim 500 ms ahead."},
		{"timewarp", 1500, 1502, "Your round trip is 1500 ms, and time warp goes back only 1000 ms. Aim 500 ms ahead."},
		{"timewarp", 0, 1200, "Your round trip is 1200 ms, and time warp goes back only 1000 ms. Aim 200 ms ahead."},
		{"both", 1500, 1500, "Your round trip is 1500 ms, and time warp goes back only 1000 ms. A good shot may miss."},
		{"both", 200, 2400, "Your round trip is 2400 ms, and time warp goes back only 1000 ms. Aim 200 ms ahead."},
	} {
		g := menuWith(t, "netplay.compensation="+c.compensation, fmt.Sprintf("network.latency_ms=%d", c.chosen)).Games[0]
		if got := g.RewindWarning(c.measured * time.Millisecond); got != c.want {
			t.Errorf("%s at %d ms, measured at %d: got %q, want %q", c.compensation, c.chosen, c.measured, got, c.want)
		}
	}
}
