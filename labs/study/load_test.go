package study

import (
	"math"
	"net/http"
	"os"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"saucerhunt/internal/testkit"
	"saucerhunt/results"
	"saucerhunt/results/exact"
)

// A timedTransport notes how long each request waits for its answer.
type timedTransport struct {
	http.RoundTripper
	note func(time.Duration)
}

func (t timedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	defer func(start time.Time) { t.note(time.Since(start)) }(time.Now())
	return t.RoundTripper.RoundTrip(r)
}

// BenchmarkClass has 75 simulated participants take all of range-study at once, in real time and in the server's process.
// They start together and answer at once, so that their writes collide.
func BenchmarkClass(b *testing.B) {
	const people = 75
	s := serve(b, ServeOptions{}, "range-study")
	var group errgroup.Group
	var mutex sync.Mutex
	var waits exact.Durations
	for range people {
		v := newVisitor(b.Context())
		v.client.Transport = timedTransport{v.client.Transport, func(wait time.Duration) {
			mutex.Lock()
			defer mutex.Unlock()
			waits.Add(wait)
		}}
		group.Go(func() error {
			if err := v.join(s.link); err != nil {
				return err
			}
			return v.finish("3")
		})
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
	data, worst := testkit.Must(Read(s.db)), 0.0
	for _, record := range data.data.Records {
		for _, attempt := range record.Attempts {
			worst = max(worst, math.Abs(float64(attempt.RoundTripMS)-data.data.Plan.Conditions[attempt.Condition].LatencyMS))
		}
	}
	analysis := data.Analyze(false).analysis
	b.ReportMetric(float64(analysis.Trials), "trials-kept")
	b.ReportMetric(float64(len(analysis.LeftOut)), "left-out")
	b.ReportMetric(worst, "ms-worst-latency-error")
	b.ReportMetric(float64(results.SpreadOf(&waits).P95), "ms-p95-request")
	b.ReportMetric(float64(results.SpreadOf(&waits).Max), "ms-longest-request")
	b.ReportMetric(float64(testkit.Must(os.Stat(s.db)).Size())/(1<<20), "MB-file")
	b.ReportMetric(0, "ns/op")
}
