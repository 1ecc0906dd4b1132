// Package trace reads recordings of real links: the output of ping and tools
// like it, tables of round-trip times, and Mahimahi's send opportunities.
package trace

import (
	"errors"
	"slices"
	"time"

	"saucerhunt/uplink/link"
	"saucerhunt/uplink/wire"
)

// A Kind is the form in which a trace was recorded.
type Kind string

// The kinds.
const (
	Ping     Kind = "ping"
	CSV      Kind = "csv"
	Mahimahi Kind = "mahimahi"
)

// Lost stands in RTTs for a probe that got no reply.
const Lost time.Duration = -1

// These bound a trace, so that sums of its times cannot overflow.
const (
	mostSamples = 2_000_000
	longestRTT  = time.Hour
	longestSpan = 30 * 24 * time.Hour
)

// longestStep is the limit on the step of so many probes, which is at least an hour.
func longestStep(probes int) time.Duration { return mostSamples * time.Hour / time.Duration(probes) }

// A Trace holds either round trips or send opportunities, in whole microseconds.
// It repeats at its end. Its JSON form is a stored format.
type Trace struct {
	Kind Kind `json:"kind"`
	// RTTs has an entry for each probe, in order, and Step is the time from one probe to the next.
	RTTs []time.Duration `json:"rtts_ns,omitempty"`
	Step time.Duration   `json:"step_ns,omitempty"`
	// Opportunities are the times, in order, at which 1,504 bytes may leave. The last is the trace's length.
	Opportunities []time.Duration `json:"opportunities_ns,omitempty"`
	// OnePacketEach has each packet wait for an opportunity of its own, whatever its size, as in a replay of format version 1.
	OnePacketEach bool `json:"one_packet_each,omitempty"`

	// Duplicates counts the further replies to probes that had one, and Notes
	// are sentences on what the reader had to assume. Neither is stored.
	Duplicates int      `json:"-"`
	Notes      []string `json:"-"`
}

// Check reports why the trace cannot drive a game, if it cannot.
func (t *Trace) Check() error {
	const damaged = "is damaged: its times are out of order or out of range"
	if t.Kind == Mahimahi {
		n := len(t.Opportunities)
		if n == 0 || n > mostSamples || !slices.IsSorted(t.Opportunities) || t.Opportunities[0] < 0 ||
			t.Opportunities[n-1] < time.Microsecond || t.Opportunities[n-1] > longestSpan {
			return errors.New(damaged)
		}
		return nil
	}
	if t.Kind != Ping && t.Kind != CSV {
		return errors.New("is of an unknown kind")
	}
	if len(t.RTTs) == 0 || slices.Max(t.RTTs) == Lost {
		return errors.New("has no reply, so it gives no latency and cannot drive a game")
	}
	if len(t.RTTs) > mostSamples || slices.Min(t.RTTs) < Lost || slices.Max(t.RTTs) > longestRTT || t.Step < time.Microsecond || t.Step > longestStep(len(t.RTTs)) {
		return errors.New(damaged)
	}
	return nil
}

// Replies returns the round trips of the probes that were answered, shortest first.
func (t *Trace) Replies() []time.Duration {
	replies := slices.DeleteFunc(slices.Clone(t.RTTs), func(rtt time.Duration) bool { return rtt == Lost })
	slices.Sort(replies)
	return replies
}

// Playback makes a Trace, or a nil one, a wire.Trace.
func (t *Trace) Playback() wire.Samples {
	switch {
	case t == nil:
		return wire.Samples{}
	case t.Kind == Mahimahi:
		return wire.Samples{Opportunities: t.Opportunities, OnePacketEach: t.OnePacketEach}
	}
	return wire.Samples{RTTs: t.RTTs, Step: t.Step}
}

// Recording checks the trace, and returns it as a link's config takes it. The trace must not change afterwards.
func (t *Trace) Recording() (*link.Recording, error) {
	if t == nil {
		t = new(Trace)
	}
	if err := t.Check(); err != nil {
		return nil, err
	}
	r := link.NewRecording(t.Playback())
	r.Form, r.Notes, r.StepNote = string(t.Kind), t.Notes, StepAssumed
	r.UsualStep = t.Kind == Ping // a second is every ping's default
	return r, nil
}

// Of returns the trace that a recording was made from, for storing.
func Of(r *link.Recording) *Trace {
	s := r.Samples
	return &Trace{Kind: Kind(r.Form), RTTs: s.RTTs, Step: s.Step, Opportunities: s.Opportunities, OnePacketEach: s.OnePacketEach, Notes: r.Notes}
}
