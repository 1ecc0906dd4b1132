package uplink

import (
	"math"
	"slices"
	"time"
)

// An Impact is an amount of whatever a game values, in a unit of the caller's
// choosing. It is an integer so that every processor ranks commands alike.
// Keep it within ±2⁶⁰.
type Impact int64

// A Line is a flow's expected impact against the delay of its commands.
type Line struct {
	// Base is the expected impact with no delay.
	Base Impact `json:"base"`
	// PerSecond is what a second of delay adds: negative if delay does harm.
	PerSecond Impact `json:"per_second"`
}

// Curve returns the line as far as the time when it reaches 0, or its first hour.
func (l Line) Curve() Curve {
	const hour = int64(time.Hour / time.Second)
	if l.Base <= 0 || l.PerSecond >= 0 {
		return Curve{{Impact: max(0, l.Base)}}
	}
	if base, fall := int64(l.Base), -int64(l.PerSecond); productIsLess(base, 1, fall, hour) {
		end := time.Duration(base/fall)*time.Second + time.Duration(share(int64(time.Second), base%fall, fall))
		return Curve{{Impact: l.Base}, {Delay: max(1, end)}}
	}
	return Curve{{Impact: l.Base}, {Delay: time.Hour, Impact: l.Base + l.PerSecond*Impact(hour)}}
}

// A Curve is a flow's expected impact at some delays, in rising order of delay.
// It is straight between them and flat beyond them. An empty one is 0 throughout.
type Curve []Point

// A Point is a place on a Curve.
type Point struct {
	Delay  time.Duration `json:"delay_ns"`
	Impact Impact        `json:"impact"`
}

// At returns the expected impact at a delay.
func (c Curve) At(delay time.Duration) Impact {
	after, end := 0, len(c)
	for after < end {
		if middle := (after + end) / 2; c[middle].Delay <= delay {
			after = middle + 1
		} else {
			end = middle
		}
	}
	return c.before(after, delay)
}

// before is At, given the index of the first point that is after the delay.
func (c Curve) before(after int, delay time.Duration) Impact {
	switch {
	case len(c) == 0:
		return 0
	case after == 0:
		return c[0].Impact
	case after == len(c):
		return c[after-1].Impact
	}
	from, to := c[after-1], c[after]
	return from.Impact + Impact(share(int64(to.Impact-from.Impact), int64(delay-from.Delay), int64(to.Delay-from.Delay)))
}

// uselessFrom returns a delay from which the impact is never above a cost again, or one that no command reaches. It is that of a point of the curve.
func (c Curve) uselessFrom(cost Impact) time.Duration {
	from := time.Duration(math.MaxInt64)
	for i, point := range slices.Backward(c) {
		if point.Impact > cost {
			break
		}
		from = point.Delay
		if i == 0 {
			from = 0
		}
	}
	return from
}
