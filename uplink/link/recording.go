package link

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"saucerhunt/uplink/wire"
)

// A Recording is a trace that can drive a link. Package trace makes one from a file. It must not change once in use.
type Recording struct {
	Samples wire.Samples
	// Form names the kind of file that it came from.
	Form string
	// Notes are sentences on what its reader had to assume.
	Notes []string
	// StepNote is the one of them that a config's own step makes needless, as does a UsualStep.
	StepNote  string
	UsualStep bool

	replies int
	median  time.Duration
	digest  string
	// spread is some of its round trips, evenly spaced by rank.
	spread []time.Duration
}

// NewRecording takes samples that have been checked.
func NewRecording(s wire.Samples) *Recording {
	r := &Recording{Samples: s, digest: fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, int64(s.Step), s.RTTs, s.Opportunities)))}
	replies := slices.DeleteFunc(slices.Clone(s.RTTs), func(rtt time.Duration) bool { return rtt < 0 })
	if len(replies) == 0 {
		return r
	}
	slices.Sort(replies)
	r.replies = len(replies)
	r.median = ((replies[(len(replies)-1)/2] + replies[len(replies)/2]) / 2).Truncate(time.Microsecond)
	const most = 500
	for i, n := 0, min(most, len(replies)); i < n; i++ {
		r.spread = append(r.spread, replies[(2*i+1)*len(replies)/(2*n)])
	}
	return r
}

// Digest identifies the trace by its contents. It is "" for a nil Recording.
func (r *Recording) Digest() string {
	if r == nil {
		return ""
	}
	return r.digest
}
