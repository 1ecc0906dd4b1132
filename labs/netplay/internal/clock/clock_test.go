package clock

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
)

const ms = time.Millisecond

func TestTheSubspacePagesExamples(t *testing.T) {
	for _, c := range []struct {
		split          float64
		received, want time.Duration
	}{
		{0.5, 300, 1100},
		{0.5, 1300, 1600}, // the server's clock is then really 2100
		{0.6, 300, 1120},
		{0.6, 1300, 1720},
	} {
		e := Estimator{Split: c.split}
		e.Add(Sample{Sent: 100 * ms, Received: c.received * ms, Server: 1000 * ms})
		if got := c.received*ms + e.Offset(); got != c.want*ms {
			t.Errorf("%+v gave %v", c, got)
		}
	}
}

func TestTheFilterGetsTheSecondExampleRightAfterTheFirst(t *testing.T) {
	for filter, want := range map[bool]time.Duration{false: 1600 * ms, true: 2100 * ms} {
		e := Estimator{Split: 0.5, Filter: filter}
		e.Add(Sample{Sent: -4900 * ms, Received: -4700 * ms, Server: -4000 * ms})
		e.Add(Sample{Sent: 100 * ms, Received: 1300 * ms, Server: 1000 * ms})
		if got := 1300*ms + e.Offset(); got != want {
			t.Errorf("with the filter %v the clock is %v, want %v", filter, got, want)
		}
	}
}

// exchange is the n-th with a server whose clock is ahead by the offset.
func exchange(n int, offset, there, back time.Duration) Sample {
	sent := time.Duration(n) * 5 * time.Second
	return Sample{Sent: sent, Received: sent + there + back, Server: sent + there + offset}
}

func TestOneSpikeMovesTheClockByUnder10ms(t *testing.T) {
	testkit.CheckProperty(t, 500, func(t *rapid.T) {
		e := Estimator{Split: rapid.SampledFrom([]float64{0.5, 0.6}).Draw(t, "split"), Filter: true}
		base, jitter := rapid.IntRange(0, 300).Draw(t, "base"), rapid.IntRange(0, 150).Draw(t, "jitter")
		way := func() time.Duration { return time.Duration(rapid.IntRange(base, base+jitter).Draw(t, "way")) * ms }
		samples := rapid.IntRange(1, 30).Draw(t, "samples")
		for n := range samples {
			e.Add(exchange(n, time.Hour, way(), way()))
		}
		before, there, back := e.Offset(), way(), way()
		if rapid.Bool().Draw(t, "on the way there") {
			there += time.Second
		} else {
			back += time.Second
		}
		if e.Add(exchange(samples, time.Hour, there, back)); (e.Offset() - before).Abs() >= 10*ms {
			t.Fatalf("it moved by %v", e.Offset()-before)
		}
	})
}

func TestTheFilterFollowsRealChange(t *testing.T) {
	e := Estimator{Split: 0.5, Filter: true}
	e.Add(exchange(0, 0, 50*ms, 1050*ms))
	for n := 1; n < 9; n++ {
		if e.Add(exchange(n, 0, 50*ms, 50*ms)); e.Offset() != 0 {
			t.Fatalf("after a first sample that was a spike, the offset is %v", e.Offset())
		}
	}
	if e.Add(exchange(9, time.Minute, 50*ms, 50*ms)); e.Offset() != time.Minute {
		t.Errorf("after a jump of a minute, the offset is %v", e.Offset())
	}
	for n := 10; n < 18; n++ {
		e.Add(exchange(n, time.Minute+20*ms, 400*ms, 400*ms))
	}
	if e.Offset() != time.Minute+20*ms {
		t.Errorf("on a path that has become slower for good, the offset is %v", e.Offset())
	}
}
