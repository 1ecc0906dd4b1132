package game

import (
	"crypto/sha256"
	"fmt"
	"time"

	"saucerhunt/uplink/trace"
)

// A Recording is a trace that can drive a game. It never changes.
type Recording struct {
	trace  *trace.Trace
	median time.Duration
	digest string
	// spread is some of its round trips, evenly spaced by rank.
	spread []time.Duration
}

// NewRecording checks the trace, which the caller must not change afterwards.
func NewRecording(t *trace.Trace) (*Recording, error) {
	if t == nil {
		t = new(trace.Trace)
	}
	if err := t.Check(); err != nil {
		return nil, err
	}
	r := &Recording{trace: t, digest: fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, int64(t.Step), t.RTTs, t.Opportunities)))}
	if replies := t.Replies(); len(replies) > 0 {
		const most = 500
		r.median = ((replies[(len(replies)-1)/2] + replies[len(replies)/2]) / 2).Truncate(time.Microsecond)
		for i, n := 0, min(most, len(replies)); i < n; i++ {
			r.spread = append(r.spread, replies[(2*i+1)*len(replies)/(2*n)])
		}
	}
	return r, nil
}

// Trace returns the trace, which must not be changed.
func (r *Recording) Trace() *trace.Trace { return r.trace }

// Digest identifies the trace by its contents. It is "" for a nil Recording.
func (r *Recording) Digest() string {
	if r == nil {
		return ""
	}
	return r.digest
}
