package wire

import (
	"math"
	"slices"
	"time"
)

// Foresight is a Wire whose future is known, for working out the best that a sender could have done.
// The times passed to it may come in any order. It is not safe for concurrent use.
type Foresight struct {
	wire Wire
	// turns has the times at which a burst begins or ends, the first being a beginning.
	turns []time.Duration
}

// A Booking is what earlier packets have taken of a Mahimahi trace. The zero value is nothing.
type Booking struct {
	open   int64
	booked int
}

// Foresee returns the Wire that starts with these conditions and this seed, as it is up to a horizon.
func Foresee(conditions *Conditions, seed uint64, horizon time.Duration) *Foresight {
	f := new(Foresight)
	f.wire.Start(conditions, seed)
	b := &f.wire.bursts
	if b.bad {
		f.turns = append(f.turns, 0)
	}
	for ; b.ends < horizon; b.turn() {
		f.turns = append(f.turns, b.ends)
	}
	f.turns = append(f.turns, b.ends)
	return f
}

func (f *Foresight) after(b Booking) *playback {
	p := &f.wire.playback
	p.open, p.booked = b.open, b.booked
	return p
}

// Accepts is Wire.Accepts, after the packets of a booking.
func (f *Foresight) Accepts(b Booking, from time.Duration) time.Duration {
	return f.after(b).accepts(from)
}

// Remaining returns the booking if it can delay a packet that is sent from that time on, or else the zero one.
func (f *Foresight) Remaining(b Booking, from time.Duration) Booking {
	if b == (Booking{}) || f.after(Booking{}).next(from) > b.open {
		return Booking{}
	}
	return b
}

// Send adds a packet to a booking, and returns what becomes of it apart from its Luck.
func (f *Foresight) Send(b Booking, now time.Duration, bytes int) (Delivery, Booking) {
	p := f.after(b)
	leaves := p.book(now, bytes)
	latency := p.latency(leaves, f.wire.conditions.Latency)
	return Delivery{Leaves: leaves, Arrives: leaves + latency, Lost: latency < 0 || f.calm(leaves) > leaves}, Booking{p.open, p.booked}
}

// Luck returns what a packet's key decides, whenever it is sent. Its latency with the jitter is cut at 0.
func (f *Foresight) Luck(key uint64) (jitter time.Duration, lost bool) { return f.wire.luck(key) }

// calm returns the first time, from the one given, that is in no burst.
func (f *Foresight) calm(from time.Duration) time.Duration {
	passed, _ := slices.BinarySearch(f.turns, from+1)
	if passed%2 == 0 || passed == len(f.turns) {
		return from
	}
	return f.turns[passed]
}

// Soonest returns a time before which, but for jitter, no packet arrives that is sent from one time until another.
func (f *Foresight) Soonest(from, until time.Duration) time.Duration {
	p := f.after(Booking{})
	leaves := f.calm(p.opens(from))
	switch {
	case len(p.trace.RTTs) == 0:
		return leaves + f.wire.conditions.Latency
	case p.trace.Step < time.Millisecond: // too many probes to look at each
		return leaves
	}
	soonest := time.Duration(math.MaxInt64)
	for ; leaves < until; leaves += p.trace.Step - (leaves+p.offset)%p.trace.Step {
		if latency := p.latency(leaves, 0); latency >= 0 {
			soonest = min(soonest, leaves+latency)
		}
	}
	return soonest
}
